package dev.sheaf.sql.postgres;

import dev.sheaf.spi.Target;
import dev.sheaf.spi.TargetProvider;
import dev.sheaf.sql.ServerAddress;
import dev.sheaf.sql.SqlTarget;
import java.util.Optional;

/** Targets like {@code postgresql://user:password@host:5432/database?sslmode=require}. */
public final class PostgresProvider implements TargetProvider {
  @Override
  public Optional<Target> target(String address) {
    if (!address.startsWith("postgresql://")
        && !address.startsWith("postgres://")
        && !address.startsWith("jdbc:postgresql://")) {
      return Optional.empty();
    }
    return Optional.of(new SqlTarget(new Postgres(ServerAddress.parse(address))));
  }

  @Override
  public String example() {
    return "postgresql://user@host/database";
  }
}

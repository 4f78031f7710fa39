package dev.sheaf.sql.mysql;

import dev.sheaf.spi.Target;
import dev.sheaf.spi.TargetProvider;
import java.util.Optional;

/** Targets like {@code mysql://user:password@host:3306/database}, or with {@code mariadb://}. */
public final class MySqlProvider implements TargetProvider {
  @Override
  public Optional<Target> target(String address) {
    String url = address.startsWith("jdbc:") ? address.substring("jdbc:".length()) : address;
    return url.startsWith("mysql://") || url.startsWith("mariadb://")
        ? Optional.of(MySql.target(url))
        : Optional.empty();
  }

  @Override
  public String example() {
    return "mysql://user@host/database";
  }
}

package dev.sheaf.sql.duckdb;

import dev.sheaf.spi.Target;
import dev.sheaf.spi.TargetProvider;
import dev.sheaf.sql.SqlTarget;
import java.util.Locale;
import java.util.Optional;

/** Targets like {@code x.duckdb}, or {@code duckdb:PATH} for a file with another ending. */
public final class DuckDbProvider implements TargetProvider {
  private static final String SCHEME = "duckdb:";

  @Override
  public Optional<Target> target(String address) {
    String lower = address.toLowerCase(Locale.ROOT);
    boolean named = lower.startsWith(SCHEME);
    if (address.contains("://")
        || !(named || lower.endsWith(".duckdb") || lower.endsWith(".ddb"))) {
      return Optional.empty();
    }
    return Optional.of(new SqlTarget(new DuckDb(address.substring(named ? SCHEME.length() : 0))));
  }

  @Override
  public String example() {
    return "x.duckdb";
  }
}

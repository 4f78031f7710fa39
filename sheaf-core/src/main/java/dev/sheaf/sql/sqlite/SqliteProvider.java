package dev.sheaf.sql.sqlite;

import dev.sheaf.spi.Target;
import dev.sheaf.spi.TargetProvider;
import java.util.Locale;
import java.util.Optional;

/** Targets like {@code x.sqlite}, or {@code sqlite:PATH} for a file with another ending. */
public final class SqliteProvider implements TargetProvider {
  private static final String SCHEME = "sqlite:";

  @Override
  public Optional<Target> target(String address) {
    String lower = address.toLowerCase(Locale.ROOT);
    if (lower.startsWith(SCHEME)) {
      return Optional.of(Sqlite.target(address.substring(SCHEME.length())));
    }
    return !address.contains("://") && (lower.endsWith(".sqlite") || lower.endsWith(".sqlite3"))
        ? Optional.of(Sqlite.target(address))
        : Optional.empty();
  }

  @Override
  public String example() {
    return "x.sqlite";
  }
}

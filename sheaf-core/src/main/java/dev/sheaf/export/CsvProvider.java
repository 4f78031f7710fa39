package dev.sheaf.export;

import dev.sheaf.spi.Target;
import dev.sheaf.spi.TargetProvider;
import java.util.Locale;
import java.util.Optional;

/** Targets like {@code x.csv}. */
public final class CsvProvider implements TargetProvider {
  @Override
  public Optional<Target> target(String address) {
    boolean csv = address.toLowerCase(Locale.ROOT).endsWith(".csv") && !address.contains("://");
    return csv ? Optional.of(new CsvTarget(address, CsvText.Formulas.GUARD)) : Optional.empty();
  }

  @Override
  public String example() {
    return "x.csv";
  }
}

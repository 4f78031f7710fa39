package dev.sheaf.bench;

/** How a dataset's files are spelled and stored. */
enum Format {
  CSV(".csv", ""),
  GZIP(".csv.gz", ""),
  /** Semicolons, decimal commas and day-first dates. DuckDB alone would leave the money as text. */
  EUROPEAN(
      ".csv",
      ", delim=';', decimal_separator=',', dateformat='%d.%m.%Y', timestampformat='%d.%m.%Y"
          + " %H:%M:%S'");

  final String extension;

  /** What {@code read_csv} must be told to type every column, each option led by a comma. */
  final String duckDbOptions;

  Format(String extension, String duckDbOptions) {
    this.extension = extension;
    this.duckDbOptions = duckDbOptions;
  }
}

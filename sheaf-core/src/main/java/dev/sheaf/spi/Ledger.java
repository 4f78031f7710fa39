package dev.sheaf.spi;

import java.util.List;

/** What Sheaf has stored about one table, apart from its shapes, runs and rejects. */
public record Ledger(Settings settings, List<ColumnRecord> columns, List<FileRecord> files) {
  /** Raised with any change that an older Sheaf would misread. */
  public static final int FORMAT_VERSION = 1;

  public static final Ledger EMPTY = new Ledger(Settings.NONE, List.of(), List.of());
}

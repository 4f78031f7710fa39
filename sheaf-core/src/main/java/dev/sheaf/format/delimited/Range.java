package dev.sheaf.format.delimited;

import dev.sheaf.schema.Cells;
import dev.sheaf.spi.Unit;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.Charset;

/**
 * Bytes of a file. A range owns the records that start after {@code from}, up to and including
 * {@code to}; the first range also owns the first record.
 *
 * @param to {@link #END} for the last range
 */
record Range(Unit unit, String charset, long from, long to, int windowBytes)
    implements Serializable {
  static final long END = Long.MAX_VALUE - 1;

  TextSource open(Cells cells) throws IOException {
    return new TextSource(unit, Charset.forName(charset), from, to, cells, windowBytes);
  }

  /** Records that start here or later belong to another range. */
  long stop() {
    return to + 1;
  }

  long bytes() {
    return Math.min(to, unit.size()) - from;
  }
}

package dev.sheaf.format.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.schema.Cells;
import java.util.BitSet;
import java.util.List;

/** Spots a header that comes again further down, as it does in files that were joined. */
final class HeaderEcho {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final List<List<String>> headerRows;

  /**
   * Lengths and end bytes of the header's cells, so that most rows are cleared without a string.
   */
  private final BitSet filter = new BitSet(1 << 10);

  HeaderEcho(Layout layout) {
    headerRows = layout.headerRows();
    for (List<String> row : headerRows) {
      for (String name : row) {
        byte[] bytes = name.getBytes(UTF_8);
        if (bytes.length > 0) {
          filter.set(hash(bytes, 0, bytes.length));
        }
      }
    }
  }

  private static int hash(byte[] data, int start, int end) {
    return (data[start] * 961 + data[end - 1] * 31 + end - start) & 1023;
  }

  /** True if the row starts with one of the header's cells. Cheap enough to ask of every row. */
  boolean mayStart(Cells cells, int row) {
    int column = Math.max(0, Rows.firstFilled(cells, row, 0));
    int start = cells.start(row, column);
    int end = cells.end(row, column);
    if (start == end
        || (cells.data[start] != (byte) 0xEF && !filter.get(hash(cells.data, start, end)))) {
      return false;
    }
    String text = text(cells, row, column);
    return headerRows.stream().anyMatch(names -> names.contains(text));
  }

  /** True if the row is one of the header's rows, cell for cell. */
  boolean repeats(Cells cells, int row) {
    for (List<String> names : headerRows) {
      int same = 0;
      int columns = Math.max(names.size(), cells.count[row]);
      while (same < columns
          && text(cells, row, same).equals(same < names.size() ? names.get(same) : "")) {
        same++;
      }
      if (same == columns) {
        return true;
      }
    }
    return false;
  }

  /** A mark in mid-file hides the opening quote of the first cell from the scanner. */
  private static String text(Cells cells, int row, int column) {
    String text = cells.text(row, column);
    return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1).replaceAll("^\"|\"$", "") : text;
  }
}

package dev.sheaf.format.table;

import java.io.Serializable;
import java.util.List;

/**
 * Where the table stands in a file.
 *
 * @param headers one for each column, empty where it has none
 * @param headerRows the rows that the headers came from, to know them if they come again
 * @param headerLine the first line of those rows
 * @param headerEnd the line after them. Other lines before the data are not data.
 * @param dataLine the first line that may hold data
 * @param usualCount a number of cells that is as good as one for each header, because the
 *     difference is trailing separators
 * @param sparseBelow a row with fewer filled cells than this is unusually empty
 * @param description the layout in words
 */
public record Layout(
    List<String> headers,
    List<List<String>> headerRows,
    long headerLine,
    long headerEnd,
    long dataLine,
    int usualCount,
    int sparseBelow,
    String description,
    List<String> notices)
    implements Serializable {

  public int width() {
    return headers.size();
  }

  /** True if a row with this many cells is neither short nor long. */
  boolean isFull(int count) {
    return count == headers.size() || count == usualCount;
  }
}

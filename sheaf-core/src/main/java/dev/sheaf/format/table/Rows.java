package dev.sheaf.format.table;

import dev.sheaf.schema.Cells;

/** Cheap questions about one row of cells. */
public final class Rows {
  /** The cell count of a record that could not be split into cells. */
  public static final int MALFORMED = -1;

  private Rows() {}

  static boolean isBlank(Cells cells, int row) {
    return firstFilled(cells, row, 0) < 0;
  }

  /** The first column from {@code from} on that is not blank, or -1. */
  static int firstFilled(Cells cells, int row, int from) {
    for (int column = from; column < cells.count[row]; column++) {
      if (isFilled(cells, row, column)) {
        return column;
      }
    }
    return -1;
  }

  /** How many cells are not blank, counting no further than {@code enough}. */
  static int filled(Cells cells, int row, int enough) {
    int filled = 0;
    for (int column = 0; column < cells.count[row] && filled < enough; column++) {
      filled += isFilled(cells, row, column) ? 1 : 0;
    }
    return filled;
  }

  private static boolean isFilled(Cells cells, int row, int column) {
    int start = cells.start(row, column);
    return start != cells.end(row, column)
        && (cells.data[start] > ' ' || !cells.isBlank(row, column));
  }
}

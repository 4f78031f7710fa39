package dev.sheaf.format.table;

import dev.sheaf.schema.Traits;

/** The rules that find where a table starts below titles, comments and export details. */
final class Preamble {
  /** A preamble that nothing marks as one needs at least this many rows below it. */
  private static final int FEWEST_BODY_ROWS = 5;

  private Preamble() {}

  /** The first row of the table, header or not. */
  static int end(Sample sample) {
    int top = 0;
    for (int row = 1; row < sample.size(); row++) {
      if (startsTableBelowDetails(sample, row)) {
        top = row;
      }
    }
    if (top == 0) {
      top = endOfSettings(sample);
    }
    if (top == 0) {
      top = headerBelowOtherWidths(sample);
    }
    if (top == 0) {
      while (isTitle(sample, top)) {
        top++;
      }
    }
    return top;
  }

  /** A row of names with a table below it, and nothing above it but details. */
  private static boolean startsTableBelowDetails(Sample sample, int row) {
    if (sample.filled(row) < 2 || !(sample.isWords(row) || HeaderRules.namesPeriods(sample, row))) {
      return false;
    }
    int below = sample.size() - row - 1;
    boolean typed = sample.wordsOverTypes(row) > 0;
    boolean marked = typed || sample.followsBlank(row);
    int cellsAbove = 0;
    boolean smallTable = isSmallTableAbove(sample, row) && typed;
    for (int above = 0; above < row && !smallTable; above++) {
      if (!isDetail(sample, above, row, typed)) {
        return false;
      }
      String first = sample.text(above, 0);
      boolean plainlyDetail =
          Labels.isComment(first)
              || Labels.isCaption(first)
              || (marked && sample.filled(above) == 1);
      cellsAbove += plainlyDetail ? 0 : sample.filled(above);
    }
    return (below == 0 ? marked : fitsRowsBelow(sample, row, typed))
        && (smallTable || !headsTable(sample, row))
        && cellsAbove <= (below + 1) * sample.filled(row);
  }

  /** About as wide as the rows below. Under a title, those may leave out their last cells. */
  private static boolean fitsRowsBelow(Sample sample, int row, boolean typed) {
    int usual = sample.usualCount(row + 1, 1);
    int spare = sample.count(row) - usual;
    if (sample.isComment(row)) {
      return spare == 0 && !Labels.isRule(sample.raw(row));
    }
    boolean belowTitles = sample.filled(0) == 1 && sample.filled(row - 1) == 1;
    boolean belowNames =
        sample.count(row - 1) == usual
            && sample.filled(row - 1) == usual
            && sample.extent(row) > usual
            && sample.isWords(row - 1)
            && !sample.followsBlank(row);
    return usual > 1
        && !belowNames
        && (Math.abs(spare) <= 1 || (spare > 0 && typed && belowTitles));
  }

  /** Details written as names and one row of values, then a gap and a much longer table. */
  private static boolean isSmallTableAbove(Sample sample, int row) {
    return row == 2
        && sample.followsBlank(row)
        && sample.size() - row > FEWEST_BODY_ROWS
        && !sample.texts(0).equals(sample.texts(row))
        && sample.wordsOverTypes(row) == sample.typedColumns(row + 1, sample.count(row))
        && (sample.count(0) != sample.count(row)
            || (sample.wordsOverTypes(row) > 1 && sample.kind(1, 0) != sample.kind(row + 1, 0)));
  }

  /** A title, an export detail, a comment or a row of group names above the header. */
  private static boolean isDetail(Sample sample, int row, int header, boolean typed) {
    String first = sample.text(row, 0);
    int filled = sample.filled(row);
    boolean sameWidth = sample.count(row) == sample.count(header);
    boolean marked = typed || sample.followsBlank(header);
    if (sameWidth && filled > 2 && filled == sample.filled(header) && sample.isComment(header)) {
      // Names and units, both behind a hash.
      return false;
    } else if ((Labels.isComment(first) || Labels.isCaption(first)) && (marked || !sameWidth)) {
      return true;
    } else if (sameWidth && first.isBlank() && filled == sample.count(row) - 1) {
      // A header whose first column, an index, has no name.
      return false;
    } else if (filled >= sample.filled(header)) {
      return filled == 2 && typed && sample.followsBlank(header);
    }
    return marked
        || (2 * filled <= sample.filled(header) && !(sameWidth && sample.count(row) == 2));
  }

  /** The rows above {@code end} start with a table: a full row of names above a typed column. */
  private static boolean headsTable(Sample sample, int end) {
    String first = sample.text(0, 0);
    int width = sample.count(0);
    int rows = 1;
    while (rows < end && sample.count(rows) == width) {
      rows++;
    }
    if (rows < 2 || sample.filled(0) < 2 || Labels.isCaption(first) || Labels.isComment(first)) {
      return false;
    }
    boolean setOff = sample.followsBlank(end);
    // Pairs of a label and a number are details, if a gap and a wider table follow.
    if (setOff && sample.filled(0) == 2 && sample.filled(end) > 2 && !sample.isTyped(1, 0)) {
      return false;
    }
    boolean named = sample.isWords(0) || (!setOff && rows == end);
    for (int column = 0; column < width && named; column++) {
      boolean typed = true;
      for (int row = 1; row < rows; row++) {
        typed &= sample.isTyped(row, column);
      }
      if (typed) {
        return true;
      }
    }
    return false;
  }

  /**
   * Where the pairs of a setting and its value end, above two typed columns; 0 if there are none.
   * The last pair is taken as the header if it could be one.
   */
  private static int endOfSettings(Sample sample) {
    int body = 0;
    while (body < sample.size() && !sample.isTyped(body, 0)) {
      body++;
    }
    if (body < 3
        || sample.size() - body < FEWEST_BODY_ROWS
        || sample.usualCount(body, 1) != 2
        || sample.typedColumns(body, 2) != 2) {
      return 0;
    }
    int unlikeData = 0;
    for (int row = 1; row < body; row++) {
      if (sample.kind(row, 1) == Traits.TEXT && !Labels.isStandIn(sample.text(row, 1))) {
        unlikeData += HeaderRules.isUnits(sample, row) ? 0 : 1;
      }
    }
    int last = body - 1;
    last -= sample.isWords(last - 1) && HeaderRules.isUnits(sample, last) ? 1 : 0;
    boolean named = sample.count(last) == 2 && sample.wordsOverTypes(last) == 2;
    return unlikeData == 0 || last < 2 ? 0 : named ? last : body;
  }

  /** The first row as wide as the table, if it names every typed column; otherwise 0. */
  private static int headerBelowOtherWidths(Sample sample) {
    int usual = sample.usualCount(sample.size() / 2, 1);
    if (usual < 2 || sample.count(0) == usual) {
      return 0;
    }
    for (int row = 1; sample.size() - row > FEWEST_BODY_ROWS; row++) {
      if (sample.count(row) != usual) {
        continue;
      }
      int typed = sample.typedColumns(row + 1, usual);
      if (typed > 0 && sample.isWords(row) && sample.wordsOverTypes(row) == typed) {
        boolean namesAbove = row == 1 && sample.isWords(0) && sample.filled(0) > 1;
        return namesAbove || headsTable(sample, row) ? 0 : row;
      } else if (sample.filled(row) > 2 || sample.isTyped(row, 0)) {
        return 0;
      }
    }
    return 0;
  }

  /** A comment, or a lone cell above a wider table or set off from a table of one column. */
  private static boolean isTitle(Sample sample, int row) {
    String text = sample.text(row, 0);
    if (row + 1 == sample.size() || text.isBlank()) {
      return false;
    } else if (sample.filled(row) > 1) {
      return text.startsWith("# ") && !isHeaderBehindHash(sample, row);
    }
    int usual = sample.usualCount(row + 1, 1);
    boolean headerBelow = sample.wordsOverTypes(row + 1) > 0;
    if (usual == 1) {
      return text.startsWith("```")
          || (Labels.isComment(text) && (headerBelow || Labels.isComment(sample.text(row + 1, 0))))
          || (sample.followsBlank(row + 1) && headerBelow && sample.isWords(row));
    } else if (Labels.isComment(text) || !sample.isWords(row)) {
      return Labels.isComment(text);
    } else if (sample.count(row) > 1) {
      // Padded by a spreadsheet.
      return text.strip().contains(" ")
          && (sample.filled(row + 1) > 2 || (headerBelow && sample.text(row + 1, 0).isBlank()));
    }
    int table = row;
    while (sample.count(table) == 1) {
      table++;
    }
    return usual > 2
        || sample.followsBlank(row + 1)
        || sample.rowsWithCount(table, usual) == sample.size() - table;
  }

  /** As wide as the table, and the last comment but for a row of units. Or all rows are such. */
  private static boolean isHeaderBehindHash(Sample sample, int row) {
    int table = row + 1;
    while (table < sample.size() && sample.isComment(table)) {
      table++;
    }
    int width = sample.count(row);
    return table == sample.size()
        || (width == sample.usualCount(table, 1)
            && (table == row + 1 || (table == row + 2 && sample.count(row + 1) == width)));
  }
}

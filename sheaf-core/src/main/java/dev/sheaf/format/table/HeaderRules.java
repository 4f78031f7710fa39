package dev.sheaf.format.table;

import dev.sheaf.schema.Traits;
import java.util.HashSet;
import java.util.Set;

/**
 * The rules that tell a header from titles, units and data. Each errs toward "it is data", because
 * a row wrongly kept shows in the table and a row wrongly set aside does not.
 */
public final class HeaderRules {
  private HeaderRules() {}

  /** A full row of words, then rows of the same width of which the first is clearly data. */
  public static boolean isPlainTable(Sample sample) {
    if (sample.size() < 2 || sample.count(0) < 2 || sample.filled(0) != sample.count(0)) {
      return false;
    }
    for (int row = 1; row < sample.size(); row++) {
      if (sample.count(row) != sample.count(0)
          || sample.followsBlank(row)
          || 2 * sample.filled(row) <= sample.count(0)) {
        return false;
      }
    }
    String first = sample.text(0, 0);
    return sample.isWords(0)
        && !sample.isWords(1)
        && !Labels.isCaption(first)
        && !first.startsWith("#");
  }

  /** A row of names with a table below it, and nothing above it but details. */
  static boolean startsTableBelowDetails(Sample sample, int row) {
    if (sample.filled(row) < 2 || !(sample.isWords(row) || namesPeriods(sample, row))) {
      return false;
    }
    int below = sample.size() - row - 1;
    boolean typed = sample.wordsOverTypes(row) > 0;
    boolean marked = typed || sample.followsBlank(row);
    int usual = sample.usualCount(row + 1, 1);
    if (below == 0 ? !marked : Math.abs(usual - sample.count(row)) > 1 || usual < 2) {
      return false;
    }
    if (headsTable(sample, row) && !(sample.followsBlank(row) && usual == sample.count(row))) {
      return false;
    }
    int cellsAbove = 0;
    for (int above = 0; above < row; above++) {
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
    return cellsAbove <= (below + 1) * sample.filled(row);
  }

  /** A title, an export detail, a comment or a row of group names above the header. */
  private static boolean isDetail(Sample sample, int row, int header, boolean typed) {
    String first = sample.text(row, 0);
    int filled = sample.filled(row);
    boolean sameWidth = sample.count(row) == sample.count(header);
    boolean marked = typed || sample.followsBlank(header);
    if ((Labels.isComment(first) || Labels.isCaption(first)) && (marked || !sameWidth)) {
      return true;
    } else if (sameWidth && first.isBlank() && filled == sample.count(row) - 1) {
      // A header whose first column, an index, has no name.
      return false;
    } else if (filled >= sample.filled(header)) {
      // Details as wide as the table differ from an earlier table in having no typed column.
      return filled == 2 && typed && sample.followsBlank(header) && !headsTable(sample, header);
    }
    return marked
        || (2 * filled <= sample.filled(header) && !(sameWidth && sample.count(row) == 2));
  }

  /** The rows above {@code end} are a table themselves: names, and a typed column below them. */
  private static boolean headsTable(Sample sample, int end) {
    if (end < 2
        || sample.filled(0) < 2
        || Labels.isCaption(sample.text(0, 0))
        || Labels.isComment(sample.text(0, 0))) {
      return false;
    }
    boolean found = false;
    for (int column = 0; column < sample.count(0); column++) {
      boolean typed = true;
      for (int row = 1; row < end; row++) {
        typed &= sample.isTyped(row, column);
      }
      found |= typed;
    }
    return found;
  }

  /** A lone cell above a wider table, or set off from a table of one column. */
  static boolean isTitle(Sample sample, int row) {
    if (sample.filled(row) != 1 || row + 1 == sample.size() || sample.text(row, 0).isBlank()) {
      return false;
    }
    int usual = sample.usualCount(row + 1, 1);
    String text = sample.text(row, 0);
    if (usual == 1) {
      boolean headerBelow = sample.wordsOverTypes(row + 1) > 0;
      return text.startsWith("```")
          || (Labels.isComment(text) && (headerBelow || Labels.isComment(sample.text(row + 1, 0))))
          || (sample.followsBlank(row + 1) && headerBelow && sample.isWords(row));
    }
    return Labels.isComment(text)
        || (sample.count(row) == 1
            && sample.isWords(row)
            && (usual > 2 || sample.followsBlank(row + 1)));
  }

  /** The row has the same kinds of values as the rows below it, so the file has no header. */
  static boolean isData(Sample sample, int row) {
    if (namesPeriods(sample, row)) {
      return false;
    } else if (row + 1 == sample.size()) {
      return !sample.isWords(row);
    }
    int fitting = 0;
    int unlike = 0;
    for (int column = 0; column < sample.count(row); column++) {
      int below = sample.kindFrom(row + 1, column);
      if (below != 0 && sample.kind(row, column) != 0) {
        fitting += below == sample.kind(row, column) ? 1 : 0;
        unlike += below == sample.kind(row, column) ? 0 : 1;
      }
    }
    return unlike == 0 && (fitting > 0 || valuesRecur(sample, row));
  }

  /** Half of the row's words stand again in their own columns, as values do and names do not. */
  private static boolean valuesRecur(Sample sample, int row) {
    Set<Integer> recurring = new HashSet<>();
    for (int other = row + 1; other < sample.size(); other++) {
      if (!sample.texts(other).equals(sample.texts(row))) {
        for (int column = 0; column < sample.count(row); column++) {
          if (sample.kind(row, column) == Traits.TEXT
              && sample.text(row, column).equals(sample.text(other, column))) {
            recurring.add(column);
          }
        }
      }
    }
    return recurring.size() >= 2 && 2 * recurring.size() >= sample.count(row);
  }

  /** The row's typed cells name its columns: years, dates above numbers, or a run like 1, 2, 3. */
  static boolean namesPeriods(Sample sample, int row) {
    boolean years = true;
    boolean dates = true;
    int typed = 0;
    for (int column = 0; column < sample.count(row); column++) {
      if (sample.isTyped(row, column)) {
        typed++;
        years &=
            isYear(sample, row, column)
                && !(row + 1 < sample.size() && isYear(sample, row + 1, column));
        dates &=
            sample.kind(row, column) != Traits.NUMBER
                && sample.kindFrom(row + 1, column) == Traits.NUMBER;
      }
    }
    if (typed == 0 || years || dates) {
      // A lone number in the first column is an id, even if it could be a year.
      return typed > 1 || (typed == 1 && !sample.isTyped(row, 0));
    }
    return !sample.isTyped(row, 0)
        && isRun(sample, row)
        && !(row + 1 < sample.size() && isRun(sample, row + 1));
  }

  private static boolean isYear(Sample sample, int row, int column) {
    return sample.text(row, column).strip().matches("(19|20)\\d\\d");
  }

  /** At least three whole numbers, and nothing else typed, that rise by equal steps. */
  private static boolean isRun(Sample sample, int row) {
    long previous = 0;
    long step = 0;
    int length = 0;
    for (int column = 0; column < sample.count(row); column++) {
      if (sample.isTyped(row, column)) {
        String text = sample.text(row, column).strip();
        if (!text.matches("\\d{1,9}")) {
          return false;
        }
        long value = Long.parseLong(text);
        step = length == 1 ? value - previous : step;
        if (length > 0 && (step <= 0 || value - previous != step)) {
          return false;
        }
        previous = value;
        length++;
      }
    }
    return length >= 3;
  }

  /** Units or type names under the header, standing where the rows below have typed values. */
  static boolean isUnits(Sample sample, int row) {
    if (!sample.isWords(row) || sample.count(row) < 2) {
      return false;
    }
    int units = 0;
    int others = 0;
    int rules = 0;
    for (int column = 0; column < sample.count(row); column++) {
      if (sample.kind(row, column) == Traits.TEXT) {
        String text = sample.text(row, column).strip();
        boolean overTypes = sample.kindFrom(row + 1, column) != 0;
        if (!Labels.isUnit(text)) {
          others += overTypes ? sample.count(row) : 1;
        } else if (overTypes) {
          units++;
        }
        rules += text.matches(":?[-=]{2,}:?") ? 1 : 0;
      }
    }
    // A word in a text column makes it a row of data, unless several units outweigh it.
    return rules == sample.filled(row)
        || (units > 0 && (others == 0 || (others == 1 && units > 1)));
  }

  /**
   * A further row of the header: the same again, or words above every one of several typed columns.
   */
  static boolean continuesHeader(Sample sample, int row) {
    if (!sample.isWords(row)
        || sample.count(row) != sample.count(row - 1)
        || sample.followsBlank(row)) {
      return false;
    } else if (sample.texts(row).equals(sample.texts(row - 1))) {
      return sample.count(row) > 1 || sample.wordsOverTypes(row) > 0;
    }
    int typedColumns = 0;
    for (int column = 0; column < sample.count(row); column++) {
      typedColumns += sample.kindFrom(row + 1, column) != 0 ? 1 : 0;
    }
    boolean groupsAbove = new HashSet<>(sample.texts(row - 1)).size() < sample.count(row);
    Set<String> words = new HashSet<>(sample.texts(row));
    // One word again and again, such as "unknown", fills gaps in a row of data.
    boolean varied = 2 * words.size() > sample.count(row) || groupsAbove;
    return varied
        && sample.wordsOverTypes(row) == typedColumns
        && typedColumns >= 2
        && (groupsAbove
            || (sample.size() - row > 2 && distinctOverTypes(sample, row) == typedColumns));
  }

  private static int distinctOverTypes(Sample sample, int row) {
    Set<String> words = new HashSet<>();
    for (int column = 0; column < sample.count(row); column++) {
      if (sample.kindFrom(row + 1, column) != 0) {
        words.add(sample.text(row, column));
      }
    }
    return words.size();
  }

  /**
   * The names in the row repeat or have gaps, and need the group names above to tell them apart.
   */
  static boolean needsGroupNames(Sample sample, int row) {
    if (sample.count(row - 1) != sample.count(row)
        || sample.followsBlank(row)
        || sample.filled(row - 1) < 2
        || !(sample.isWords(row - 1) || namesPeriods(sample, row - 1))) {
      return false;
    }
    Set<String> names = new HashSet<>();
    for (int column = 0; column < sample.count(row); column++) {
      String name = sample.text(row, column).strip();
      if (name.isEmpty() ? !sample.text(row - 1, column).isBlank() : !names.add(name)) {
        return true;
      }
    }
    return false;
  }
}

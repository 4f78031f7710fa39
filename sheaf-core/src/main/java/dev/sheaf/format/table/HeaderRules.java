package dev.sheaf.format.table;

import dev.sheaf.schema.Traits;
import java.util.HashSet;
import java.util.Set;

/**
 * The rules that tell a header from units and data. Each errs toward "it is data", because a row
 * wrongly kept shows in the table and a row wrongly set aside does not.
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
        && !sample.text(1, 0).isEmpty()
        && !Labels.isCaption(first)
        && !first.startsWith("#")
        && !mayBeSettings(sample);
  }

  /** Two columns, of labels and then of values, in which the kinds of values change. */
  private static boolean mayBeSettings(Sample sample) {
    if (sample.count(0) != 2 || sample.isTyped(1, 0)) {
      return false;
    }
    for (int row = 2; row < sample.size(); row++) {
      if (sample.isTyped(row, 0) || sample.kind(row, 1) == Traits.TEXT) {
        return true;
      }
    }
    return false;
  }

  /** The row has the same kinds of values as the rows below it, so the file has no header. */
  static boolean isData(Sample sample, int row) {
    if (namesPeriods(sample, row) || numbersColumns(sample, row)) {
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
    if (unlike > 0) {
      // One odd value among many that fit, in a row that does not start with a name.
      return fitting > 2 * unlike && sample.isTyped(row, 0);
    }
    return fitting > 0 || valuesRecur(sample, row) || shapeRecurs(sample, row);
  }

  /** A cell is a link, a mail address or a code of the same form as all those below it. */
  private static boolean shapeRecurs(Sample sample, int row) {
    int end = Math.min(sample.size(), row + 20);
    for (int column = 0; column < sample.count(row) && end - row > 2; column++) {
      String shape = shape(sample.text(row, column).strip());
      int other = row + 1;
      while (!shape.isEmpty()
          && other < end
          && shape.equals(shape(sample.text(other, column).strip()))) {
        other++;
      }
      if (other == end) {
        return true;
      }
    }
    return false;
  }

  /** The form of a value that would make a strange name; empty for any other. */
  private static String shape(String text) {
    if (text.startsWith("http://") || text.startsWith("https://")) {
      return "link";
    } else if (text.indexOf('@') > 0 && text.matches("[^@\\s]++@[\\w-]++\\.[\\w.-]++")) {
      return "mail";
    } else if (text.chars().filter(Character::isDigit).count() < 3) {
      return "";
    }
    return text.replaceAll("\\d+", "9").replaceAll("\\p{L}", "a");
  }

  /** The names 0, 1, 2 that data frames give to columns, above values that are not such counts. */
  private static boolean numbersColumns(Sample sample, int row) {
    int first = sample.text(row, 0).isEmpty() ? 1 : 0;
    boolean counts = false;
    for (int column = first; column < sample.count(row); column++) {
      if (row + 1 == sample.size() || !sample.text(row, column).equals("" + (column - first))) {
        return false;
      }
      counts |= sample.text(row + 1, column).matches("\\d+");
    }
    return sample.count(row) > 2 && (first == 1 || !counts);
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
        years =
            years
                && isYear(sample, row, column)
                && !(row + 1 < sample.size() && isYear(sample, row + 1, column));
        dates =
            dates
                && sample.kind(row, column) != Traits.NUMBER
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
    if (sample.count(row) < 2) {
      return false;
    }
    int tags = 0;
    int units = 0;
    int others = 0;
    int rules = 0;
    for (int column = 0; column < sample.count(row); column++) {
      String text = sample.text(row, column).strip();
      if (sample.kind(row, column) != 0 && Labels.isThousands(text)) {
        units++;
      } else if (sample.isTyped(row, column)) {
        return false;
      } else if (sample.kind(row, column) == Traits.TEXT) {
        tags += Labels.isColumnTag(text) ? 1 : 0;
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
        || (tags == sample.filled(row) && tags > 1 && sample.wordsOverTypes(row) > 0)
        || (units > 0 && (others == 0 || (others == 1 && units > 1)));
  }

  /**
   * A further row of the header: the same again, years below group names, or words above every one
   * of several typed columns.
   */
  static boolean continuesHeader(Sample sample, int row) {
    if (sample.count(row) != sample.count(row - 1) || sample.followsBlank(row)) {
      return false;
    }
    boolean groupsAbove = new HashSet<>(sample.texts(row - 1)).size() < sample.count(row);
    if (!sample.isWords(row)) {
      return groupsAbove
          && sample.text(row, 0).isBlank()
          && sample.filled(row) > 2
          && namesPeriods(sample, row);
    } else if (sample.texts(row).equals(sample.texts(row - 1))) {
      return sample.count(row) > 1 || sample.wordsOverTypes(row) > 0;
    }
    int typedColumns = sample.typedColumns(row + 1, sample.count(row));
    Set<String> words = new HashSet<>(sample.texts(row));
    // One word again and again, such as "unknown", fills gaps in a row of data.
    boolean varied = 2 * words.size() > sample.count(row) || groupsAbove;
    return varied
        && sample.wordsOverTypes(row) == typedColumns
        && typedColumns >= 2
        && words.stream().noneMatch(Labels::isStandIn)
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

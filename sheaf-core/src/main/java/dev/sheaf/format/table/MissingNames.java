package dev.sheaf.format.table;

import dev.sheaf.schema.Traits;
import java.util.HashSet;
import java.util.Set;

/** The rules for a header that is narrower than every one of its rows. */
final class MissingNames {
  private MissingNames() {}

  /**
   * How many columns have values but no name. 0 unless all rows agree, and also if the surplus
   * could come from commas in values that should have been quoted: those rows are rejected.
   */
  static int count(Sample sample, int header, int data) {
    int rows = sample.size() - data;
    int names = sample.count(header);
    if (rows < 2
        || names < 2
        || sample.count(data) <= names
        || sample.rowsWithCount(data, sample.count(data)) < rows) {
      return 0;
    }
    int widest = 0;
    int longer = 0;
    for (int row = data; row < sample.size(); row++) {
      widest = Math.max(widest, sample.extent(row));
      longer += sample.extent(row) > names ? 1 : 0;
    }
    String raw = sample.raw(header);
    boolean bareCommas = raw.contains(",") && !raw.startsWith("\"");
    return 2 * longer <= rows || (bareCommas && splitValues(sample, data) >= widest - names)
        ? 0
        : widest - names;
  }

  /** How many pairs of columns could be the halves of values such as 2,75 or "Smith, John". */
  private static int splitValues(Sample sample, int data) {
    int pairs = 0;
    for (int column = 1; column < sample.count(data); column++) {
      boolean split = true;
      for (int row = data; row < sample.size() && split; row++) {
        String right = sample.text(row, column);
        split =
            right.startsWith(" ")
                || (right.matches("\\d+(\\.\\d+)?")
                    && sample.text(row, column - 1).matches("\\W?\\d+")
                    && (!right.contains(".") || right.indexOf('.') == 3));
      }
      if (split) {
        pairs++;
        column++;
      }
    }
    return pairs;
  }

  /** The first column holds row names, which R writes with no name above them. */
  static boolean isFirst(Sample sample, int header, int data) {
    int names = sample.count(header);
    if (sample.count(data) != names + 1) {
      return false;
    }
    Set<String> seen = new HashSet<>();
    boolean numbered = true;
    for (int row = data; row < sample.size(); row++) {
      if (!seen.add(sample.text(row, 0))) {
        return false;
      }
      numbered &= sample.text(row, 0).equals(String.valueOf(row - data + 1));
    }
    String first = sample.text(header, 0).strip();
    if (first.matches("(?i)(.*[ _.])?(id|no|nr|num|number|index|row|rank|name|#)\\.?")) {
      return numbered && sample.raw(data).startsWith("\"") && !sample.raw(data).endsWith("\"");
    }
    return numbered
        || (sample.kind(data, 0) == Traits.TEXT && sample.typedColumns(data, names + 1) == names);
  }
}

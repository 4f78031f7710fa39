package dev.sheaf.format.delimited;

import dev.sheaf.format.table.Sample;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How well a dialect reads the first rows of a file. Comments have no say.
 *
 * @param width the usual number of cells, or 0 if no row splits
 * @param fit rows of the usual width, less for ragged rows and for rows that it does not split
 * @param start the line of the first row of the usual width right above a row that also splits
 * @param clean how much the cells look like whole values: 0 if each holds another delimiter, 1 if
 *     none does, and more if they are typed
 * @param faults records with bad quotes
 */
record Trial(Dialect dialect, int width, double fit, long start, double clean, long faults) {
  private static final double RAGGED_ROW = 0.6;
  private static final double TYPED_CELL = 1.25;
  private static final int MOST_CELLS = 2000;
  private static final Pattern COORDINATES =
      Pattern.compile("-?\\d++\\.\\d++(,-?\\d++\\.\\d++){1,2}");

  static Trial of(Dialect dialect, Sample sample, long repaired, long malformed) {
    int[] rows = voters(sample);
    int width = usualWidth(sample, rows);
    int firstSplit = -1;
    long start = Long.MAX_VALUE;
    double explained = 0;
    int cells = 0;
    double clean = 0;
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      if (sample.count(row) > 1) {
        firstSplit = firstSplit < 0 ? i : firstSplit;
        explained += sample.count(row) == width ? 1 : RAGGED_ROW;
      }
      if (sample.count(row) == width) {
        boolean continued =
            i + 1 == rows.length
                || (sample.count(rows[i + 1]) > 1 && !sample.followsBlank(rows[i + 1]));
        start = continued ? Math.min(start, sample.line(row)) : start;
        for (int column = 0; column < width && cells < MOST_CELLS; column++) {
          String text = sample.text(row, column);
          if (!text.isEmpty()) {
            cells++;
            clean += sample.isTyped(row, column) ? TYPED_CELL : isWhole(text) ? 1 : 0;
          }
        }
      }
    }
    double fit = width == 0 ? 0 : explained * explained / (rows.length + malformed - firstSplit);
    return new Trial(dialect, width, fit, start, clean / Math.max(1, cells), repaired + malformed);
  }

  /** The rows that are not comments; all rows if values start with a hash. */
  private static int[] voters(Sample sample) {
    int[] rows = IntStream.range(0, sample.size()).filter(row -> !sample.isComment(row)).toArray();
    return rows.length > 1 ? rows : IntStream.range(0, sample.size()).toArray();
  }

  /** The most common count of two or more; of equals, the one met first. */
  private static int usualWidth(Sample sample, int[] rows) {
    Map<Integer, Integer> votes = new HashMap<>();
    int width = 0;
    int most = 0;
    for (int i = rows.length - 1; i >= 0; i--) {
      int count = sample.count(rows[i]);
      int same = votes.merge(count, 1, Integer::sum);
      if (count > 1 && same >= most) {
        width = count;
        most = same;
      }
    }
    return width;
  }

  /** No quote and no delimiter, except for commas as prose and coordinates have them. */
  private static boolean isWhole(String text) {
    return COORDINATES.matcher(text).matches()
        || text.replace(", ", " ")
            .chars()
            .noneMatch(c -> c == '"' || DialectFinder.COMMON.indexOf(c) >= 0);
  }
}

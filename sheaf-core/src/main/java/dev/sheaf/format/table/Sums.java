package dev.sheaf.format.table;

import dev.sheaf.schema.Reading.Mark;
import dev.sheaf.schema.ValueReader;
import java.util.Arrays;

/**
 * A column's running sums, to check a row labelled "total" against. The decimal mark is not known
 * yet, so it sums under both.
 */
final class Sums {
  private static final Mark[] MARKS = {Mark.POINT, Mark.COMMA};

  private final double[] all = new double[MARKS.length];
  private final double[] section = new double[MARKS.length];
  private boolean any;

  /** Adds the number that the reader has just read. */
  void add(ValueReader reader, int traits) {
    any = true;
    for (int i = 0; i < MARKS.length; i++) {
      double value = reader.roughNumber(traits, MARKS[i]);
      all[i] += value;
      section[i] += value;
    }
  }

  /** True if the number just read is the sum of all rows, or of those since the last subtotal. */
  boolean matches(ValueReader reader, int traits) {
    for (int i = 0; i < MARKS.length && any; i++) {
      double value = reader.roughNumber(traits, MARKS[i]);
      // The total may be rounded to fewer digits than its parts.
      double tolerance = reader.lastDigit(traits, MARKS[i]) * 0.501 + Math.abs(value) * 1e-11;
      if (Math.abs(value - all[i]) <= tolerance || Math.abs(value - section[i]) <= tolerance) {
        return true;
      }
    }
    return false;
  }

  void endSection() {
    Arrays.fill(section, 0);
  }
}

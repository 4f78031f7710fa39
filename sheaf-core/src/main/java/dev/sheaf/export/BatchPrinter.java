package dev.sheaf.export;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.sheaf.schema.Batch;
import dev.sheaf.schema.Column;
import dev.sheaf.schema.Type;
import dev.sheaf.schema.Values;
import dev.sheaf.schema.Vector;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;

/**
 * Prints batches as CSV, as {@link Values#text} would, but the common values without an object
 * each.
 */
final class BatchPrinter {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final int CACHED_DAYS = 1 << 12;

  private final Type[] types;
  private final CsvText csv;
  private final byte[] scratch = new byte[32];
  private final long[] days = new long[CACHED_DAYS];
  private final byte[][] dayTexts = new byte[CACHED_DAYS][];

  /** By column: the last value printed the slow way, which a constant or a boolean soon repeats. */
  private final long[] lastValues;

  private final byte[][] lastTexts;

  BatchPrinter(List<Column> columns, CsvText csv) {
    this.csv = csv;
    types = columns.stream().map(Column::type).toArray(Type[]::new);
    lastValues = new long[types.length];
    lastTexts = new byte[types.length][];
  }

  void print(Batch batch) throws IOException {
    Vector[] vectors = batch.columns().toArray(Vector[]::new);
    for (int row = 0; row < batch.rows(); row++) {
      for (int column = 0; column < vectors.length; column++) {
        if (vectors[column] instanceof Vector.Constant constant) {
          print(constant.value(), column, 0);
        } else {
          print(vectors[column], column, row);
        }
      }
      csv.endRow();
    }
  }

  private void print(Vector vector, int column, int row) throws IOException {
    if (vector instanceof Vector.Texts texts && !texts.isNull(row)) {
      csv.text(texts.data(), texts.starts()[row], texts.ends()[row]);
    } else if (vector instanceof Vector.Longs longs && !longs.isNull(row)) {
      print(longs, column, row);
    } else {
      csv.value(Values.get(vector, types[column], row));
    }
  }

  private void print(Vector.Longs longs, int column, int row) throws IOException {
    long value = longs.values()[row];
    Type type = types[column];
    if (type.isExactNumber()) {
      number(value, type.scale());
    } else if (type.kind() == Type.Kind.DATE) {
      csv.plain(day(value), 0, day(value).length);
    } else if (type.kind() == Type.Kind.TIMESTAMP && value % 1_000_000 == 0) {
      timestamp(value / 1_000_000);
    } else {
      if (lastTexts[column] == null || lastValues[column] != value) {
        lastValues[column] = value;
        lastTexts[column] =
            Values.text(requireNonNull(Values.get(longs, type, row))).getBytes(US_ASCII);
      }
      csv.plain(lastTexts[column], 0, lastTexts[column].length);
    }
  }

  /** Works on the negative, which the least long also has. */
  private void number(long unscaled, int scale) throws IOException {
    int at = scratch.length;
    long rest = unscaled < 0 ? unscaled : -unscaled;
    for (int digit = 0; rest != 0 || digit <= scale; digit++, rest /= 10) {
      if (digit == scale && scale > 0) {
        scratch[--at] = '.';
      }
      scratch[--at] = (byte) ('0' - rest % 10);
    }
    scratch[at - 1] = '-';
    csv.plain(scratch, unscaled < 0 ? at - 1 : at, scratch.length);
  }

  private byte[] day(long epochDay) {
    int slot = (int) epochDay & (CACHED_DAYS - 1);
    if (dayTexts[slot] == null || days[slot] != epochDay) {
      days[slot] = epochDay;
      dayTexts[slot] = Values.text(LocalDate.ofEpochDay(epochDay)).getBytes(US_ASCII);
    }
    return dayTexts[slot];
  }

  private void timestamp(long seconds) throws IOException {
    byte[] day = day(Math.floorDiv(seconds, SECONDS_PER_DAY));
    int second = (int) Math.floorMod(seconds, SECONDS_PER_DAY);
    System.arraycopy(day, 0, scratch, 0, day.length);
    twoDigits(day.length, ' ', second / 3600);
    twoDigits(day.length + 3, ':', second / 60 % 60);
    twoDigits(day.length + 6, ':', second % 60);
    csv.plain(scratch, 0, day.length + 9);
  }

  private void twoDigits(int at, char before, int value) {
    scratch[at] = (byte) before;
    scratch[at + 1] = (byte) ('0' + value / 10);
    scratch[at + 2] = (byte) ('0' + value % 10);
  }
}

package dev.sheaf.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;

/**
 * Spells values as delimited text. Each value's method returns the number that {@link Column#sum}
 * counts for it.
 */
final class RowWriter {
  private static final int FLUSH_CHARS = 1 << 15;

  private final StringBuilder text = new StringBuilder();
  private final OutputStream out;
  private final boolean european;
  private final char delimiter;

  /** The caller closes {@code out}, after {@link #flush}. */
  RowWriter(OutputStream out, Format format) {
    this.out = out;
    this.european = format == Format.EUROPEAN;
    this.delimiter = european ? ';' : ',';
  }

  long integer(long value) {
    text.append(value);
    return value;
  }

  long money(int cents) {
    text.append(cents < 0 ? "-" : "").append(Math.abs(cents) / 100).append(european ? ',' : '.');
    twoDigits(Math.abs(cents) % 100);
    return cents;
  }

  long date(long epochDay) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    if (european) {
      twoDigits(date.getDayOfMonth()).append('.');
      twoDigits(date.getMonthValue()).append('.').append(date.getYear());
    } else {
      text.append(date.getYear()).append('-');
      twoDigits(date.getMonthValue()).append('-');
      twoDigits(date.getDayOfMonth());
    }
    return epochDay;
  }

  long timestamp(long epochSecond) {
    date(epochSecond / 86_400);
    int second = (int) (epochSecond % 86_400);
    text.append(' ');
    twoDigits(second / 3_600).append(':');
    twoDigits(second / 60 % 60).append(':');
    twoDigits(second % 60);
    return epochSecond;
  }

  long flag(boolean value) {
    text.append(value);
    return value ? 1 : 0;
  }

  /** Text that looks like a number, padded with zeros to {@code width}. */
  long digits(int value, int width) {
    String digits = Integer.toString(value);
    text.repeat('0', width - digits.length()).append(digits);
    return width;
  }

  /** Quoted only where it must be, as spreadsheets and databases do. */
  long text(String value) {
    if (value.indexOf(delimiter) >= 0 || value.indexOf('"') >= 0 || value.indexOf('\n') >= 0) {
      text.append('"').append(value.replace("\"", "\"\"")).append('"');
    } else {
      text.append(value);
    }
    return value.codePointCount(0, value.length());
  }

  /** Ends field {@code index} of {@code count}, and the row with its last field. */
  void endField(int index, int count) throws IOException {
    text.append(index + 1 < count ? delimiter : '\n');
    if (text.length() >= FLUSH_CHARS) {
      flush();
    }
  }

  void flush() throws IOException {
    out.write(text.toString().getBytes(StandardCharsets.UTF_8));
    text.setLength(0);
  }

  private StringBuilder twoDigits(int value) {
    return text.append((char) ('0' + value / 10)).append((char) ('0' + value % 10));
  }
}

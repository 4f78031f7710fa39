package dev.sheaf.sql.postgres;

import java.math.BigDecimal;
import java.nio.ByteBuffer;

/**
 * Writes numbers as fields of a binary COPY. Their digits go in groups of four that are counted
 * from the decimal point, so the last group may need zeros. Belongs to one thread.
 */
final class Numerics {
  /** What a number of 128 bits takes at most. */
  static final int WIDE_BYTES = 12 + 2 * 11;

  private static final int[] TENS = {1, 10, 100, 1000};

  /** With the zeros of its last group, a number below this fills at most four groups. */
  private static final long SHORT = 10_000_000_000_000L;

  /** The least significant first. */
  private final short[] groups = new short[11];

  /** Takes a 128-bit number without its scale. Gives the end of the field. */
  int put(byte[] out, int at, long high, long low, int scale) {
    long size = Math.abs(low);
    if (high != low >> 63 || size < 0 || size >= SHORT) {
      return putWide(out, at, high, low, scale);
    }
    long padded = size * TENS[-scale & 3];
    long halves = (padded / 100_000_000) << 32 | padded % 100_000_000;
    long upper = ((halves >>> 32) / 10_000) << 32 | (halves & 0xFFFFFFFFL) / 10_000;
    long four = upper << 16 | (halves - upper * 10_000);
    int unused = Long.numberOfLeadingZeros(four) >>> 4;
    putHead(out, at, 4 - unused, scale, high);
    BigEndian.putLong(out, at + 12, four << (16 * unused));
    return at + 20 - 2 * unused;
  }

  private int putWide(byte[] out, int at, long high, long low, int scale) {
    long upper = high < 0 ? ~high + (low == 0 ? 1 : 0) : high;
    long lower = high < 0 ? -low : low;
    int zeros = TENS[-scale & 3];
    int count = 0;
    for (int divisor = 10_000 / zeros; (upper | lower) != 0; divisor = 10_000) {
      long middle = (upper % divisor) << 32 | lower >>> 32;
      long last = (middle % divisor) << 32 | (lower & 0xFFFFFFFFL);
      upper /= divisor;
      lower = (middle / divisor) << 32 | last / divisor;
      groups[count] = (short) (last % divisor * (count == 0 ? zeros : 1));
      count++;
    }
    putHead(out, at, count, scale, high);
    for (int i = 0; i < count; i++) {
      BigEndian.putShort(out, at + 12 + 2 * i, groups[count - 1 - i]);
    }
    return at + 12 + 2 * count;
  }

  /** A whole field, for a number of any size. */
  static byte[] field(BigDecimal value) {
    String digits = value.unscaledValue().abs() + "0".repeat(-value.scale() & 3);
    int count = (digits.length() + 3) / 4;
    ByteBuffer field = ByteBuffer.allocate(12 + 2 * count).position(12);
    putHead(field.array(), 0, count, value.scale(), value.signum() >> 1);
    for (int end = digits.length() - 4 * (count - 1); end <= digits.length(); end += 4) {
      field.putShort(Short.parseShort(digits.substring(Math.max(0, end - 4), end)));
    }
    return field.array();
  }

  /** Only the highest bit of {@code sign} counts. */
  private static void putHead(byte[] out, int at, int count, int scale, long sign) {
    long weight = (count - 1L - ((scale + 3) >> 2)) & 0xFFFF;
    BigEndian.putInt(out, at, 8 + 2 * count);
    BigEndian.putLong(out, at + 4, (long) count << 48 | weight << 32 | (sign >>> 63) << 30 | scale);
  }
}

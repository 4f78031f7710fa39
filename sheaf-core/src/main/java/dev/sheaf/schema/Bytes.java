package dev.sheaf.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Helpers for UTF-8 text that stays in byte arrays. */
public final class Bytes {
  /** Spare bytes that an array needs past its text, because text is read a word at a time. */
  public static final int SLACK = 80;

  public static final long ONES = 0x0101010101010101L;
  public static final long HIGH_BITS = 0x8080808080808080L;

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Bytes() {}

  /** Eight bytes, the first in the lowest bits. */
  public static long word(byte[] data, int at) {
    return (long) WORD.get(data, at);
  }

  public static void putWord(byte[] data, int at, long word) {
    WORD.set(data, at, word);
  }

  /** A copy with {@link #SLACK} spare bytes. */
  public static byte[] padded(byte[] text) {
    return Arrays.copyOf(text, text.length + SLACK);
  }

  public static String string(byte[] data, int from, int to) {
    return from >= to ? "" : new String(data, from, to - from, UTF_8);
  }

  /** The first position that is not white space or a no-break space. */
  public static int trimStart(byte[] data, int from, int to) {
    while (from < to) {
      if (isSpace(data[from])) {
        from++;
      } else if (from + 1 < to && isNoBreakSpace(data, from)) {
        from += 2;
      } else {
        break;
      }
    }
    return from;
  }

  /** The end of the text without trailing white space or no-break spaces. */
  public static int trimEnd(byte[] data, int from, int to) {
    while (from < to) {
      if (isSpace(data[to - 1])) {
        to--;
      } else if (from + 1 < to && isNoBreakSpace(data, to - 2)) {
        to -= 2;
      } else {
        break;
      }
    }
    return to;
  }

  private static boolean isSpace(byte b) {
    return b <= ' ' && (b == ' ' || b == '\t' || b == '\n' || b == '\r');
  }

  private static boolean isNoBreakSpace(byte[] data, int at) {
    return data[at] == (byte) 0xC2 && data[at + 1] == (byte) 0xA0;
  }

  /** The position of the first such byte, or {@code to} if there is none. */
  public static int indexOf(byte[] data, int from, int to, byte wanted) {
    long pattern = ONES * (wanted & 0xFF);
    for (int at = from; at < to; at += 8) {
      long other = word(data, at) ^ pattern;
      long found = (other - ONES) & ~other & HIGH_BITS;
      if (found != 0) {
        return Math.min(to, at + (Long.numberOfTrailingZeros(found) >>> 3));
      }
    }
    return to;
  }

  static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  static boolean isLetter(byte b) {
    int lower = b | 0x20;
    return lower >= 'a' && lower <= 'z';
  }

  /** Compares with a lower-case ASCII word, in any case. */
  static boolean is(byte[] data, int from, int to, String word) {
    return to - from == word.length() && isPrefixOf(data, from, to, word);
  }

  static boolean isPrefixOf(byte[] data, int from, int to, String word) {
    if (to - from > word.length()) {
      return false;
    }
    for (int i = from; i < to; i++) {
      int b = data[i] >= 'A' && data[i] <= 'Z' ? data[i] | 0x20 : data[i];
      if (b != word.charAt(i - from)) {
        return false;
      }
    }
    return true;
  }

  /** The end of the run of digits that starts at {@code from}, at most {@code to}. */
  public static int digitsEnd(byte[] data, int from, int to) {
    while (true) {
      long value = word(data, from) ^ (ONES * '0');
      long others = ((value + ONES * 0x76) | value) & HIGH_BITS;
      if (others != 0 || from + 8 >= to) {
        return Math.min(to, from + (Long.numberOfTrailingZeros(others) >>> 3));
      }
      from += 8;
    }
  }

  /** The value of 1 to 18 digits. */
  static long digitsValue(byte[] data, int from, int to) {
    int head = ((to - from - 1) & 7) + 1;
    long value = eightDigits(word(data, from) << ((8 - head) << 3));
    for (int at = from + head; at < to; at += 8) {
      value = value * 100_000_000L + eightDigits(word(data, at));
    }
    return value;
  }

  /** The value of a word of digits, in which a byte of 0 counts as a zero. */
  static long eightDigits(long word) {
    long pairs = ((word & 0x0F0F0F0F0F0F0F0FL) * (10 * 256 + 1)) >>> 8;
    long fours = ((pairs & 0x00FF00FF00FF00FFL) * (100 * 65_536 + 1)) >>> 16;
    return ((fours & 0x0000FFFF0000FFFFL) * ((10_000L << 32) + 1)) >>> 32;
  }
}

package dev.sheaf.cluster;

import dev.sheaf.schema.Bytes;
import java.util.List;

/**
 * Sorted records in a {@link RunFile}. Each is a head, a sort key and a line. The head has four
 * numbers: the lengths of the key and the line, and where in the line the name starts and ends.
 * They take a byte each if all are below 128, and otherwise follow a byte of -1 as four bytes each.
 *
 * <p>The methods take a record by its place in an array with {@link Bytes#SLACK}.
 */
record Run(long start, long bytes) {
  static final int LONG_HEAD = 17;

  private static final int SHORT_HEAD = 4;

  static long bytes(List<Run> runs) {
    long bytes = 0;
    for (Run run : runs) {
      bytes += run.bytes;
    }
    return bytes;
  }

  /** Gives the place for the key. */
  static int putHead(byte[] into, int at, int keyLength, int length, int nameFrom, int nameTo) {
    if ((keyLength | length) < 128) {
      Bytes.putWord(into, at, keyLength | length << 8 | nameFrom << 16 | nameTo << 24);
      return at + SHORT_HEAD;
    }
    into[at] = -1;
    Bytes.putWord(into, at + 1, keyLength | (long) length << 32);
    Bytes.putWord(into, at + 9, nameFrom | (long) nameTo << 32);
    return at + LONG_HEAD;
  }

  static int keyStart(byte[] data, int at) {
    return at + (data[at] >= 0 ? SHORT_HEAD : LONG_HEAD);
  }

  static int keyLength(byte[] data, int at) {
    return number(data, at, 0);
  }

  static int lineLength(byte[] data, int at) {
    return number(data, at, 1);
  }

  static int nameFrom(byte[] data, int at) {
    return number(data, at, 2);
  }

  static int nameTo(byte[] data, int at) {
    return number(data, at, 3);
  }

  static int recordBytes(byte[] data, int at) {
    return keyStart(data, at) - at + keyLength(data, at) + lineLength(data, at);
  }

  private static int number(byte[] data, int at, int index) {
    return data[at] >= 0 ? data[at + index] : (int) Bytes.word(data, at + 1 + 4 * index);
  }

  /** Eight bytes of a key that has so many left, padded with zeros, the first in the high bits. */
  static long keyWord(byte[] data, int from, int left) {
    int bits = Math.max(0, Math.min(left, 8)) << 2;
    // In two shifts, since one of 64 bits would shift nothing.
    return Long.reverseBytes(Bytes.word(data, from)) & ~(-1L >>> bits >>> bits);
  }
}

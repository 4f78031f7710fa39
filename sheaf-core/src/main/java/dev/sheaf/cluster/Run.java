package dev.sheaf.cluster;

import java.nio.ByteBuffer;

/**
 * Sorted records in a {@link RunFile}. Each is a head, a sort key and a line. The head has four
 * numbers: the lengths of the key and the line, and where in the line the name starts and ends.
 * They take a byte each if all are below 128, and otherwise follow a byte of -1 as four bytes each.
 */
record Run(long start, long bytes) {
  static final int SHORT_HEAD = 4;
  static final int LONG_HEAD = 17;

  static int recordBytes(int keyLength, int lineLength) {
    return headBytes(keyLength, lineLength) + keyLength + lineLength;
  }

  /** Gives the place for the key. */
  static int putHead(byte[] into, int at, int keyLength, int length, int nameFrom, int nameTo) {
    if (headBytes(keyLength, length) == LONG_HEAD) {
      ByteBuffer.wrap(into, at, LONG_HEAD)
          .put((byte) -1)
          .putInt(keyLength)
          .putInt(length)
          .putInt(nameFrom)
          .putInt(nameTo);
      return at + LONG_HEAD;
    }
    into[at] = (byte) keyLength;
    into[at + 1] = (byte) length;
    into[at + 2] = (byte) nameFrom;
    into[at + 3] = (byte) nameTo;
    return at + SHORT_HEAD;
  }

  private static int headBytes(int keyLength, int lineLength) {
    return (keyLength | lineLength) < 128 ? SHORT_HEAD : LONG_HEAD;
  }
}

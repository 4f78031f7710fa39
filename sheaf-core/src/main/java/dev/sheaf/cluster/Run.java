package dev.sheaf.cluster;

/**
 * Sorted records in a {@link RunFile}. Each is a head, a sort key and a line. The head has four
 * numbers: the lengths of the key and the line, and where in the line the name starts and ends.
 * They take a byte each if all are below 128, and otherwise follow a byte of -1 as four bytes each.
 */
record Run(long start, long bytes) {
  static final int SHORT_HEAD = 4;
  static final int LONG_HEAD = 17;

  static int headBytes(int keyLength, int lineLength) {
    return (keyLength | lineLength) < 128 ? SHORT_HEAD : LONG_HEAD;
  }
}

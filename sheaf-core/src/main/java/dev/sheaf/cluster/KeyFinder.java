package dev.sheaf.cluster;

/** Finds the key groups in a line of UTF-8 text. */
interface KeyFinder {
  /** A search took so long that it is unlikely to end. */
  final class Runaway extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /**
   * Writes the start and end of each group from {@code at} on; -1 for one that took no part.
   *
   * @return false if the line has no key
   */
  boolean find(byte[] data, int from, int to, int[] bounds, int at);
}

package dev.sheaf.cluster;

import dev.sheaf.schema.Bytes;
import java.util.Arrays;

/** A run of whole lines, and where the keys of those that have one are. Filled again and again. */
final class Chunk {
  byte[] data = new byte[Bytes.SLACK];
  int size;

  /** How many lines have a key. */
  int lines;

  /** How many lines with a key came before this chunk. */
  long linesBefore;

  /** Its place among the chunks, from 0. */
  int number;

  /** For each such line: its start and end, and then those of each key. */
  int[] bounds = new int[1 << 12];

  /** How many entries of {@link #bounds} a line has. */
  final int stride;

  final KeyFinder finder;

  Chunk(int keys, KeyFinder finder) {
    stride = 2 + 2 * keys;
    this.finder = finder;
  }

  /** Column 0 is the line itself, and the keys follow. A key that is NULL starts at -1. */
  int start(int line, int column) {
    return bounds[line * stride + 2 * column];
  }

  int end(int line, int column) {
    return bounds[line * stride + 2 * column + 1];
  }

  /** Adds a line if it has a key. */
  boolean add(int from, int to) {
    int at = lines * stride;
    if (at + stride > bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * (at + stride));
    }
    if (!finder.find(data, from, to, bounds, at + 2)) {
      return false;
    }
    bounds[at] = from;
    bounds[at + 1] = to;
    lines++;
    return true;
  }
}

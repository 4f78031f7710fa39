package dev.sheaf.cluster;

import dev.sheaf.schema.Bytes;
import java.util.Arrays;
import java.util.List;

/**
 * A chunk's sort keys: bytes that compare, unsigned, as the statement orders the lines. UTF-8 sorts
 * by code point and never holds a byte above F4. So each byte of a column is raised by one, a zero
 * ends the column, DESC takes all from FE, and FF is a NULL, which comes last either way.
 */
final class SortKeys {
  byte[] data = new byte[1 << 12];

  /** Line i has the key from starts[i] to starts[i + 1]. */
  int[] starts = new int[1];

  private final Query.Term[] order;

  SortKeys(List<Query.Term> order) {
    this.order = order.toArray(Query.Term[]::new);
  }

  /** Up to eight bytes, padded with zeros, as a signed number that sorts as they do. */
  static long word(byte[] data, int from, int to) {
    int bits = Math.clamp(to - from, 0, 8) << 2;
    // In two shifts, since one of 64 bits would shift nothing.
    return Long.reverseBytes(Bytes.word(data, from) & ~(-1L << bits << bits)) ^ Long.MIN_VALUE;
  }

  void build(Chunk chunk) {
    starts = starts.length > chunk.lines ? starts : new int[chunk.lines * 5 / 4 + 1];
    for (int line = 0; line < chunk.lines; line++) {
      starts[line + 1] = add(chunk, line, starts[line]);
    }
  }

  private int add(Chunk chunk, int line, int start) {
    int at = start;
    for (Query.Term term : order) {
      int from = chunk.start(line, term.column());
      int length = chunk.end(line, term.column()) - from;
      if (at + length + Bytes.SLACK > data.length) {
        data = Arrays.copyOf(data, 2 * (at + length + Bytes.SLACK));
      }
      for (int i = 0; i < length; i += 8) {
        // What carries over from past the column's end lands past it too.
        long raised = Bytes.word(chunk.data, from + i) + Bytes.ONES;
        Bytes.putWord(data, at + i, term.descending() ? 0xFEFEFEFEFEFEFEFEL - raised : raised);
      }
      data[at + length] = (byte) (from < 0 ? 0xFF : term.descending() ? 0xFE : 0);
      at += length + 1;
    }
    return at;
  }
}

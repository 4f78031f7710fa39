package dev.sheaf.cluster;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Sorts a chunk into a run, with a stable radix sort from the first byte of the keys on. Each line
 * carries the eight bytes of its key that are being looked at. Belongs to one thread.
 */
final class ChunkSorter {
  /** Ranges this short are sorted by insertion. */
  private static final int FEW = 24;

  private final SortKeys keys;
  private final int[] counts = new int[256];
  private int[] lines = {};
  private long[] words = {};
  private int[] spareLines = {};
  private long[] spareWords = {};

  /** Ranges still to sort: start, end, and the offset in the keys of their words. */
  private int[] pending = new int[3 << 10];

  private int pendingSize;

  ChunkSorter(List<Query.Term> order) {
    keys = new SortKeys(order);
  }

  Run sort(Chunk chunk, RunFile file) throws IOException {
    keys.build(chunk);
    if (lines.length < chunk.lines) {
      lines = new int[chunk.lines * 5 / 4];
      words = new long[lines.length];
      spareLines = new int[lines.length];
      spareWords = new long[lines.length];
    }
    long bytes = 0;
    for (int line = 0; line < chunk.lines; line++) {
      lines[line] = line;
      int keyLength = keys.starts[line + 1] - keys.starts[line];
      int length = chunk.end(line, 0) - chunk.start(line, 0);
      bytes += Run.headBytes(keyLength, length) + keyLength + length;
    }
    load(0, chunk.lines, 0);
    while (pendingSize > 0) {
      pendingSize -= 3;
      sortRange(pending[pendingSize], pending[pendingSize + 1], pending[pendingSize + 2]);
    }
    RunWriter writer = new RunWriter(file, bytes);
    for (int i = 0; i < chunk.lines; i++) {
      write(chunk, lines[i], writer);
    }
    return writer.finish();
  }

  private void write(Chunk chunk, int line, RunWriter writer) throws IOException {
    writer.write(
        keys.data,
        keys.starts[line],
        keys.starts[line + 1],
        chunk.data,
        chunk.start(line, 0),
        chunk.end(line, 0),
        chunk.start(line, 1),
        chunk.end(line, 1));
  }

  /**
   * Takes up a range whose keys agree before the offset. As no key starts another, all end or none.
   */
  private void load(int from, int to, int offset) {
    if (to - from < 2 || keys.starts[lines[from]] + offset >= keys.starts[lines[from] + 1]) {
      return;
    }
    for (int i = from; i < to; i++) {
      words[i] =
          SortKeys.word(keys.data, keys.starts[lines[i]] + offset, keys.starts[lines[i] + 1]);
    }
    push(from, to, offset);
  }

  private void push(int from, int to, int offset) {
    pending = pendingSize == pending.length ? Arrays.copyOf(pending, 2 * pendingSize) : pending;
    pending[pendingSize++] = from;
    pending[pendingSize++] = to;
    pending[pendingSize++] = offset;
  }

  private void sortRange(int from, int to, int offset) {
    long differences = 0;
    boolean ordered = true;
    for (int i = from + 1; i < to; i++) {
      differences |= words[i] ^ words[i - 1];
      ordered &= words[i - 1] <= words[i];
    }
    if (ordered || to - from <= FEW) {
      insertionSort(from, to);
      loadTies(from, to, offset);
    } else {
      distribute(from, to, offset, Math.max(0, 56 - Long.numberOfLeadingZeros(differences)));
    }
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      int line = lines[i];
      int at = i;
      for (; at > from && words[at - 1] > word; at--) {
        words[at] = words[at - 1];
        lines[at] = lines[at - 1];
      }
      words[at] = word;
      lines[at] = line;
    }
  }

  private void loadTies(int from, int to, int offset) {
    for (int start = from; start < to; ) {
      int end = start + 1;
      while (end < to && words[end] == words[start]) {
        end++;
      }
      load(start, end, offset + 8);
      start = end;
    }
  }

  /** Sorts by the eight bits from {@code shift} on, above which the words agree. */
  private void distribute(int from, int to, int offset, int shift) {
    Arrays.fill(counts, 0);
    for (int i = from; i < to; i++) {
      counts[digit(words[i], shift)]++;
    }
    for (int digit = 0, start = from; digit < counts.length; digit++) {
      int count = counts[digit];
      counts[digit] = start;
      if (count > 1) {
        push(start, start + count, offset);
      }
      start += count;
    }
    for (int i = from; i < to; i++) {
      int at = counts[digit(words[i], shift)]++;
      spareWords[at] = words[i];
      spareLines[at] = lines[i];
    }
    System.arraycopy(spareWords, from, words, from, to - from);
    System.arraycopy(spareLines, from, lines, from, to - from);
  }

  private static int digit(long word, int shift) {
    return (int) ((word ^ Long.MIN_VALUE) >>> shift) & 0xFF;
  }
}

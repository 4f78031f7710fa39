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
  private final KeyRanges ranges;
  private byte[] records = {};
  private final int[] counts = new int[256];
  private int[] lines = {};
  private long[] words = {};
  private int[] spareLines = {};
  private long[] spareWords = {};

  /** Ranges still to sort: start, end, and the offset in the keys of their words. */
  private int[] pending = new int[3 << 10];

  private int pendingSize;

  ChunkSorter(List<Query.Term> order, KeyRanges ranges) {
    this.ranges = ranges;
    keys = new SortKeys(order);
  }

  /** Gives the places in the file where each range of keys starts, and where the last ends. */
  long[] sort(Chunk chunk, RunFile file) throws IOException {
    keys.build(chunk);
    if (lines.length < chunk.lines) {
      lines = new int[chunk.lines * 5 / 4];
      words = new long[lines.length];
      spareLines = new int[lines.length];
      spareWords = new long[lines.length];
    }
    Arrays.setAll(lines, line -> line);
    load(0, chunk.lines, 0);
    while (pendingSize > 0) {
      pendingSize -= 3;
      sortRange(pending[pendingSize], pending[pendingSize + 1], pending[pendingSize + 2]);
    }
    return write(chunk, file);
  }

  /**
   * Lines are copied in the input's order, since scattered writes cost less than scattered reads.
   */
  private long[] write(Chunk chunk, RunFile file) throws IOException {
    // First each line's size as a record, and then its place.
    int[] places = spareLines;
    for (int line = 0; line < chunk.lines; line++) {
      places[line] =
          Run.recordBytes(
              keys.starts[line + 1] - keys.starts[line], chunk.end(line, 0) - chunk.start(line, 0));
    }
    int[] ends = ranges.ends(chunk, keys, lines);
    long[] starts = new long[ends.length + 1];
    int bytes = 0;
    for (int range = 0, i = 0; range < ends.length; range++) {
      for (; i < ends[range]; i++) {
        int size = places[lines[i]];
        places[lines[i]] = bytes;
        bytes = Math.addExact(bytes, size);
      }
      starts[range + 1] = bytes;
    }
    records = records.length < bytes ? new byte[bytes + bytes / 16] : records;
    for (int line = 0; line < chunk.lines; line++) {
      put(chunk, line, places[line]);
    }
    long start = file.reserve(bytes);
    file.write(records, bytes, start);
    Arrays.setAll(starts, range -> start + starts[range]);
    return starts;
  }

  private void put(Chunk chunk, int line, int place) {
    int from = chunk.start(line, 0);
    int length = chunk.end(line, 0) - from;
    int keyLength = keys.starts[line + 1] - keys.starts[line];
    int at =
        Run.putHead(
            records,
            place,
            keyLength,
            length,
            chunk.start(line, 1) - from,
            chunk.end(line, 1) - from);
    System.arraycopy(keys.data, keys.starts[line], records, at, keyLength);
    System.arraycopy(chunk.data, from, records, at + keyLength, length);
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

package dev.sheaf.cluster;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Sorts a chunk into a run. Belongs to one thread. */
final class ChunkSorter {
  private final Records records;
  private final RecordSorter sorter;
  private final KeyRanges ranges;
  private final RunWriter writer;

  ChunkSorter(List<Query.Term> order, KeyRanges ranges, RunFile file) {
    this.ranges = ranges;
    records = new Records(order);
    sorter = new RecordSorter(records);
    writer = new RunWriter(file);
  }

  SortedChunk sort(Chunk chunk) throws IOException {
    records.fill(chunk);
    sorter.sort();
    List<byte[]> borders = ranges.borders(records, sorter);
    int[] offsets = new int[borders.size() + 2];
    int[] ranks = new int[offsets.length];
    long start = writer.start(records.size).start();
    int range = 0;
    for (int from = 0; from < records.count; ) {
      int end = Math.min(records.count, from + RecordSorter.FETCH);
      sorter.fetch(from, end);
      while (from < end) {
        int to = range == borders.size() ? end : firstFrom(borders.get(range), from, end);
        write(from, to);
        from = to;
        if (to < end) {
          offsets[++range] = (int) (writer.position() - start);
          ranks[range] = to;
        }
      }
    }
    Arrays.fill(offsets, range + 1, offsets.length, records.size);
    Arrays.fill(ranks, range + 1, ranks.length, records.count);
    writer.flush();
    return new SortedChunk(start, offsets, ranks);
  }

  /** The first of these ranks whose key is not below the border, or else their end. */
  private int firstFrom(byte[] border, int from, int to) {
    for (int middle = to - 1; from < to; middle = (from + to) >>> 1) {
      int start = Run.keyStart(records.data, sorter.place(middle));
      int end = start + Run.keyLength(records.data, sorter.place(middle));
      if (Arrays.compareUnsigned(records.data, start, end, border, 0, border.length) < 0) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    return to;
  }

  private void write(int from, int to) throws IOException {
    for (int rank = from; rank < to; rank++) {
      writer.write(records.data, sorter.place(rank));
    }
  }
}

package dev.sheaf.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts what all chunks have of one range of keys in order, and writes it when its turn comes. A
 * range that fits in memory is sorted again, which is faster than a merge and need not wait.
 * Belongs to one thread.
 */
final class RangeWriter {
  /** What sorting takes for a record, beside its own bytes. */
  private static final int RECORD_OVERHEAD = 32;

  private final RunFile file;
  private final GroupWriter out;
  private final Turns turns;
  private final long mostBytes;
  private final Records records = new Records(List.of());
  private final RecordSorter sorter = new RecordSorter(records);
  private final RangeMerger merger;

  RangeWriter(RunFile file, GroupWriter out, Turns turns, long memory) {
    this.file = file;
    this.out = out;
    this.turns = turns;
    mostBytes = Math.min(memory * 3 / 4, 1 << 30);
    merger = new RangeMerger(file, memory / 4);
  }

  /** False if the turns were abandoned. */
  boolean write(int range, List<SortedChunk> chunks) throws IOException {
    List<Run> runs = new ArrayList<>();
    long count = 0;
    for (SortedChunk chunk : chunks) {
      if (chunk.records(range) > 0) {
        runs.add(chunk.run(range));
        count += chunk.records(range);
      }
    }
    boolean fits = Run.bytes(runs) + RECORD_OVERHEAD * count <= mostBytes;
    boolean written = fits ? sort(range, runs, (int) count) : merge(range, runs);
    if (written) {
      turns.pass();
    }
    return written;
  }

  private boolean sort(int range, List<Run> runs, int count) throws IOException {
    records.read(file, runs, count);
    sorter.sort();
    if (!turns.await(range)) {
      return false;
    }
    for (int from = 0; from < records.count; from += RecordSorter.FETCH) {
      write(from, Math.min(records.count, from + RecordSorter.FETCH));
    }
    return true;
  }

  private void write(int from, int to) throws IOException {
    sorter.fetch(from, to);
    for (int rank = from; rank < to; rank++) {
      write(records.data, sorter.place(rank));
    }
  }

  private boolean merge(int range, List<Run> runs) throws IOException {
    Merger merged = merger.open(runs);
    if (!turns.await(range)) {
      return false;
    }
    for (RunReader next = merged.first(); next != null; next = merged.advance()) {
      write(next.data, next.start);
    }
    return true;
  }

  private void write(byte[] data, int place) throws IOException {
    int line = Run.keyStart(data, place) + Run.keyLength(data, place);
    out.write(
        data,
        line,
        line + Run.lineLength(data, place),
        line + Run.nameFrom(data, place),
        line + Run.nameTo(data, place));
  }
}

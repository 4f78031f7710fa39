package dev.sheaf.cluster;

import dev.sheaf.schema.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Merges what all chunks have of one range of keys, in bounded memory. Belongs to one thread. */
final class RangeMerger {
  /** The least that a run being merged reads at a time. */
  private static final int LEAST_BUFFER = 16 << 10;

  private static final int MOST_BUFFER = 64 << 10;

  private final RunFile file;
  private final List<long[]> chunks;
  private final int fanIn;
  private final int bufferBytes;
  private final List<byte[]> buffers = new ArrayList<>();

  /** Each chunk is given as the places in the file where its ranges start, and its end. */
  RangeMerger(RunFile file, List<long[]> chunks, long memory) {
    this.file = file;
    this.chunks = chunks;
    fanIn = Math.clamp(memory / LEAST_BUFFER, 2, 4096);
    bufferBytes = Math.clamp(memory / chunks.size(), LEAST_BUFFER, MOST_BUFFER);
  }

  /** The merger is good until the next call. */
  Merger open(int range) throws IOException {
    List<Run> runs = new ArrayList<>();
    for (long[] starts : chunks) {
      if (starts[range + 1] > starts[range]) {
        runs.add(new Run(starts[range], starts[range + 1] - starts[range]));
      }
    }
    while (runs.size() > fanIn) {
      runs = mergeSome(runs);
    }
    return merger(runs);
  }

  private Merger merger(List<Run> runs) throws IOException {
    List<RunReader> readers = new ArrayList<>();
    for (Run run : runs) {
      if (buffers.size() == readers.size()) {
        buffers.add(new byte[bufferBytes + Bytes.SLACK]);
      }
      readers.add(new RunReader(file, run, buffers.get(readers.size())));
    }
    return new Merger(readers);
  }

  /** Merges neighbours, which keeps ties in order. */
  private List<Run> mergeSome(List<Run> runs) throws IOException {
    List<Run> merged = new ArrayList<>();
    for (int from = 0; from < runs.size(); from += fanIn) {
      List<Run> some = runs.subList(from, Math.min(runs.size(), from + fanIn));
      RunWriter writer = new RunWriter(file, some.stream().mapToLong(Run::bytes).sum());
      Merger merger = merger(some);
      for (RunReader next = merger.first(); next != null; next = merger.advance()) {
        writer.write(next);
      }
      merged.add(writer.finish());
    }
    return merged;
  }
}

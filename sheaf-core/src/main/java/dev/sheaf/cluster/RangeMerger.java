package dev.sheaf.cluster;

import dev.sheaf.schema.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Merges any number of runs in bounded memory. Belongs to one thread. */
final class RangeMerger {
  /** What a run being merged reads at a time. */
  private static final int BUFFER_BYTES = 16 << 10;

  private final RunFile file;
  private final int fanIn;
  private final List<byte[]> buffers = new ArrayList<>();

  RangeMerger(RunFile file, long memory) {
    this.file = file;
    fanIn = Math.clamp(memory / BUFFER_BYTES, 2, Merger.MOST_RUNS);
  }

  /** The merger is good until the next call. */
  Merger open(List<Run> runs) throws IOException {
    while (runs.size() > fanIn) {
      runs = mergeSome(runs);
    }
    return merger(runs);
  }

  private Merger merger(List<Run> runs) throws IOException {
    List<RunReader> readers = new ArrayList<>();
    for (Run run : runs) {
      if (buffers.size() == readers.size()) {
        buffers.add(new byte[BUFFER_BYTES + Bytes.SLACK]);
      }
      readers.add(new RunReader(file, run, buffers.get(readers.size())));
    }
    return new Merger(readers);
  }

  /** Merges neighbours, which keeps ties in order. */
  private List<Run> mergeSome(List<Run> runs) throws IOException {
    List<Run> merged = new ArrayList<>();
    RunWriter writer = new RunWriter(file);
    for (int from = 0; from < runs.size(); from += fanIn) {
      List<Run> some = runs.subList(from, Math.min(runs.size(), from + fanIn));
      merged.add(writer.start(Run.bytes(some)));
      Merger merger = merger(some);
      for (RunReader next = merger.first(); next != null; next = merger.advance()) {
        writer.write(next.data, next.start);
      }
      writer.flush();
    }
    return merged;
  }
}

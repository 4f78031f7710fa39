package dev.sheaf.cluster;

import dev.sheaf.spi.Together;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * An external merge sort, for statements that only order by columns. Each chunk is sorted while it
 * is in the processor's cache and written to a temporary file as a run; the runs are then merged.
 */
final class DirectSorter implements Sorter {
  /** The least that a run being merged reads at a time. */
  private static final int LEAST_BUFFER = 16 << 10;

  private static final int MOST_BUFFER = 128 << 10;

  private final ClusterJob job;
  private final List<Query.Term> order;

  DirectSorter(ClusterJob job, List<Query.Term> order) {
    this.job = job;
    this.order = order;
  }

  @Override
  public String description() {
    return "directly, since the statement only orders by columns";
  }

  @Override
  public void sort(LineReader lines, GroupWriter out) throws IOException {
    try (RunFile file = new RunFile(job.tempDir())) {
      Map<Integer, Run> sorted = new ConcurrentSkipListMap<>();
      Together.<IOException>run(
          Cluster.THREADS,
          (thread, abandoned) -> {
            Chunk chunk = lines.newChunk();
            ChunkSorter sorter = new ChunkSorter(order);
            while (!abandoned.getAsBoolean() && lines.next(chunk)) {
              sorted.put(chunk.number, sorter.sort(chunk, file));
            }
          });
      List<Run> runs = new ArrayList<>(sorted.values());
      int fanIn = (int) Math.clamp(job.memory() / 2 / LEAST_BUFFER, 2, 4096);
      while (runs.size() > fanIn) {
        runs = mergeSome(runs, fanIn, file);
      }
      Merger merger = merger(runs, file);
      for (RunReader next = merger.first(); next != null; next = merger.advance()) {
        out.write(next.data, next.lineStart, next.end, next.nameStart, next.nameEnd);
      }
    }
  }

  private Merger merger(List<Run> runs, RunFile file) throws IOException {
    int buffer = Math.clamp(job.memory() / 2 / Math.max(1, runs.size()), LEAST_BUFFER, MOST_BUFFER);
    return new Merger(runs.stream().map(run -> new RunReader(file, run, buffer)).toList());
  }

  /** Merges neighbours, which keeps ties in order. */
  private List<Run> mergeSome(List<Run> runs, int fanIn, RunFile file) throws IOException {
    List<Run> merged = new ArrayList<>();
    for (int from = 0; from < runs.size(); from += fanIn) {
      List<Run> some = runs.subList(from, Math.min(runs.size(), from + fanIn));
      RunWriter writer = new RunWriter(file, some.stream().mapToLong(Run::bytes).sum());
      Merger merger = merger(some, file);
      for (RunReader next = merger.first(); next != null; next = merger.advance()) {
        writer.write(
            next.data,
            next.keyStart,
            next.lineStart,
            next.data,
            next.lineStart,
            next.end,
            next.nameStart,
            next.nameEnd);
      }
      merged.add(writer.finish());
    }
    return merged;
  }
}

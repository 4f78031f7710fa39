package dev.sheaf.cluster;

import dev.sheaf.spi.Together;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An external sort, for statements that only order by columns. Each chunk is sorted and written to
 * a temporary file as a run. The runs are then joined, one range of keys to a thread.
 */
final class DirectSorter implements Sorter {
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
      KeyRanges ranges = new KeyRanges();
      Map<Integer, SortedChunk> sorted = new ConcurrentSkipListMap<>();
      Together.<IOException>run(
          Cluster.THREADS,
          (thread, abandoned) -> {
            Chunk chunk = lines.newChunk();
            ChunkSorter sorter = new ChunkSorter(order, ranges, file);
            while (!abandoned.getAsBoolean() && lines.next(chunk)) {
              sorted.put(chunk.number, sorter.sort(chunk));
            }
          });
      if (!sorted.isEmpty()) {
        write(List.copyOf(sorted.values()), file, out);
      }
    }
  }

  private void write(List<SortedChunk> chunks, RunFile file, GroupWriter out) throws IOException {
    int ranges = chunks.getFirst().ranges();
    int threads = Math.min(ranges, Cluster.THREADS);
    Turns turns = new Turns();
    AtomicInteger next = new AtomicInteger();
    Together.<IOException>run(
        threads,
        (thread, abandoned) -> {
          try {
            RangeWriter writer = new RangeWriter(file, out, turns, job.memory() * 3 / 4 / threads);
            int range = next.getAndIncrement();
            while (range < ranges && writer.write(range, chunks)) {
              range = next.getAndIncrement();
            }
          } catch (IOException | RuntimeException | Error e) {
            turns.abandon();
            throw e;
          }
        });
  }
}

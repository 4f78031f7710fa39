package dev.sheaf.cluster;

import dev.sheaf.spi.Together;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An external merge sort, for statements that only order by columns. Each chunk is sorted while it
 * is in the processor's cache and written to a temporary file as a run; the runs are then merged,
 * one range of keys to a thread.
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
      Map<Integer, long[]> sorted = new ConcurrentSkipListMap<>();
      Together.<IOException>run(
          Cluster.THREADS,
          (thread, abandoned) -> {
            Chunk chunk = lines.newChunk();
            ChunkSorter sorter = new ChunkSorter(order, ranges);
            while (!abandoned.getAsBoolean() && lines.next(chunk)) {
              sorted.put(chunk.number, sorter.sort(chunk, file));
            }
          });
      if (!sorted.isEmpty()) {
        merge(List.copyOf(sorted.values()), file, out);
      }
    }
  }

  private void merge(List<long[]> chunks, RunFile file, GroupWriter out) throws IOException {
    int ranges = chunks.getFirst().length - 1;
    int threads = Math.min(ranges, Cluster.THREADS);
    long memory = job.memory() / 2 / threads;
    Relay relay = new Relay(out, (int) Math.min(memory / 4, 64 << 20));
    AtomicInteger next = new AtomicInteger();
    Together.<IOException>run(
        threads,
        (thread, abandoned) -> {
          Relay.Lane lane = relay.new Lane();
          RangeMerger merger = new RangeMerger(file, chunks, memory);
          try {
            int range = next.getAndIncrement();
            while (range < ranges && lane.write(range, merger.open(range))) {
              range = next.getAndIncrement();
            }
          } catch (IOException | RuntimeException | Error e) {
            relay.abandon();
            throw e;
          }
        });
  }
}

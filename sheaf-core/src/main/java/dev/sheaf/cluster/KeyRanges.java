package dev.sheaf.cluster;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the keys into ranges that can be merged side by side. The borders come from the first chunk
 * that is sorted. If it is unlike the rest, that costs only time. Safe to share between threads.
 */
final class KeyRanges {
  /** About how much of a chunk falls into one range. */
  private static final int RANGE_BYTES = 64 << 10;

  private static final int BORDER_BYTES = 64;

  private final AtomicReference<@Nullable List<byte[]>> borders = new AtomicReference<>();

  /** Where each range ends among a chunk's lines, which are given in their sorted order. */
  int[] ends(Chunk chunk, SortKeys keys, int[] lines) {
    List<byte[]> chosen =
        requireNonNull(
            borders.updateAndGet(known -> known != null ? known : choose(chunk, keys, lines)));
    int[] ends = new int[chosen.size() + 1];
    Arrays.fill(ends, chunk.lines);
    for (int range = 0, low = 0; range < chosen.size(); range++) {
      byte[] border = chosen.get(range);
      while (low < ends[range]) {
        int middle = (low + ends[range]) >>> 1;
        int line = lines[middle];
        if (Arrays.compareUnsigned(
                keys.data, keys.starts[line], keys.starts[line + 1], border, 0, border.length)
            < 0) {
          low = middle + 1;
        } else {
          ends[range] = middle;
        }
      }
    }
    return ends;
  }

  private static List<byte[]> choose(Chunk chunk, SortKeys keys, int[] lines) {
    int ranges = Math.min(chunk.lines, chunk.size / RANGE_BYTES);
    return IntStream.range(1, ranges)
        .map(range -> lines[(int) ((long) range * chunk.lines / ranges)])
        .mapToObj(
            line ->
                Arrays.copyOfRange(
                    keys.data,
                    keys.starts[line],
                    Math.min(keys.starts[line + 1], keys.starts[line] + BORDER_BYTES)))
        .toList();
  }
}

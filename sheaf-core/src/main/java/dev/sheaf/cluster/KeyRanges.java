package dev.sheaf.cluster;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the keys into ranges that can be finished side by side. The borders come from the first
 * chunk that is sorted. If it is unlike the rest, that costs only time. Safe to share between
 * threads.
 */
final class KeyRanges {
  /** About how much of a chunk falls into one range. */
  private static final int RANGE_BYTES = 24 << 10;

  private static final int BORDER_BYTES = 64;

  private final AtomicReference<@Nullable List<byte[]>> borders = new AtomicReference<>();

  /** The least key of each range but the first. The first caller's sorted records decide them. */
  List<byte[]> borders(Records records, RecordSorter sorter) {
    return requireNonNull(
        borders.updateAndGet(known -> known != null ? known : choose(records, sorter)));
  }

  private static List<byte[]> choose(Records records, RecordSorter sorter) {
    int ranges = Math.min(records.count, records.size / RANGE_BYTES);
    List<byte[]> borders = new ArrayList<>();
    for (int range = 1; range < ranges; range++) {
      int place = sorter.place((int) ((long) range * records.count / ranges));
      int start = Run.keyStart(records.data, place);
      int length = Math.min(Run.keyLength(records.data, place), BORDER_BYTES);
      borders.add(Arrays.copyOfRange(records.data, start, start + length));
    }
    return borders;
  }
}

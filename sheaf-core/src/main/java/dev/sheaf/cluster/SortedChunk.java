package dev.sheaf.cluster;

/**
 * Where a chunk's run is in the file, and how it falls into ranges of keys.
 *
 * @param offsets where in the run each range starts, and where the last ends
 * @param ranks how many records come before each of those
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record SortedChunk(long start, int[] offsets, int[] ranks) {
  int ranges() {
    return offsets.length - 1;
  }

  Run run(int range) {
    return new Run(start + offsets[range], offsets[range + 1] - offsets[range]);
  }

  int records(int range) {
    return ranks[range + 1] - ranks[range];
  }
}

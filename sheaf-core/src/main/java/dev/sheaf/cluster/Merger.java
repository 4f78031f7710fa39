package dev.sheaf.cluster;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges runs with a tree of losers. Of equal keys, the one in the earlier run comes first. */
final class Merger {
  private final RunReader[] runs;

  /** The first 24 bytes of each run's key, which decide most comparisons. */
  private final long[] high;

  private final long[] middle;
  private final long[] low;
  private final boolean[] finished;

  /** Node 0 is the winner; every other holds the run that lost there. Run i is leaf i + runs. */
  private final int[] tree;

  Merger(List<RunReader> readers) throws IOException {
    runs = readers.toArray(RunReader[]::new);
    high = new long[runs.length];
    middle = new long[runs.length];
    low = new long[runs.length];
    finished = new boolean[runs.length];
    tree = new int[runs.length];
    for (int run = 0; run < runs.length; run++) {
      step(run);
    }
    if (runs.length > 0) {
      tree[0] = play(1);
    }
  }

  /** Gives the winner below a node. */
  private int play(int node) {
    if (node >= runs.length) {
      return node - runs.length;
    }
    int left = play(2 * node);
    int right = play(2 * node + 1);
    tree[node] = precedes(left, right) ? right : left;
    return left + right - tree[node];
  }

  private void step(int run) throws IOException {
    finished[run] = !runs[run].next();
    high[run] = finished[run] ? Long.MAX_VALUE : runs[run].keyWord(0);
    middle[run] = finished[run] ? Long.MAX_VALUE : runs[run].keyWord(8);
    low[run] = finished[run] ? Long.MAX_VALUE : runs[run].keyWord(16);
  }

  private boolean precedes(int one, int other) {
    if (high[one] != high[other]) {
      return high[one] < high[other];
    } else if (middle[one] != middle[other]) {
      return middle[one] < middle[other];
    } else if (low[one] != low[other]) {
      return low[one] < low[other];
    } else if (finished[one] || finished[other]) {
      return finished[other];
    }
    // No key is the start of another, so two short ones with these bytes are the same.
    RunReader reader = runs[one];
    int order = reader.lineStart - reader.keyStart <= 24 ? 0 : reader.compareKeys(runs[other]);
    return order != 0 ? order < 0 : one < other;
  }

  /** The reader at the first record; null if there are none. */
  @Nullable RunReader first() {
    return runs.length == 0 || finished[tree[0]] ? null : runs[tree[0]];
  }

  /** The reader at the next record; null at the end. */
  @Nullable RunReader advance() throws IOException {
    int winner = tree[0];
    step(winner);
    for (int node = (winner + runs.length) >>> 1; node > 0; node >>>= 1) {
      int rival = tree[node];
      if (precedes(rival, winner)) {
        tree[node] = winner;
        winner = rival;
      }
    }
    tree[0] = winner;
    return first();
  }
}

package dev.sheaf.cluster;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges runs with a tree of losers. Of equal keys, the one in the earlier run comes first.
 *
 * <p>A player is three words. They hold the first 19 bytes of its key, a bit that is set if the key
 * has no more, and the number of its run. Who wins is a coin toss, so it is found with no branch.
 */
final class Merger {
  static final int MOST_RUNS = 1 << 12;

  private static final int HELD_BYTES = 19;
  private static final long WHOLE = MOST_RUNS;
  private static final long FINISHED = 1L << 60;

  /** A run that wins so often in a row, as in sorted input, only has to beat its best rival. */
  private static final int STREAK = 4;

  private static final int UNKNOWN = -1;

  private final RunReader[] runs;
  private int streak;
  private int rival = UNKNOWN;

  /** Node 0 is the winner; every other holds the player that lost there. Run i is leaf i + runs. */
  private final long[] tree;

  Merger(List<RunReader> readers) throws IOException {
    runs = readers.toArray(RunReader[]::new);
    tree = new long[3 * Math.max(1, runs.length)];
    // At first every node holds a player that precedes all others, and each run pushes one out.
    Arrays.fill(tree, -1L << 13 | WHOLE);
    for (int run = 0; run < runs.length; run++) {
      play(run, runs[run].next());
    }
  }

  /** Takes a run's record, or its end, up the tree. */
  private void play(int run, boolean hasRecord) {
    RunReader reader = runs[run];
    long high = FINISHED;
    long middle = 0;
    long low = WHOLE | run;
    if (hasRecord) {
      high = reader.keyWord(0);
      middle = reader.keyWord(7);
      long whole = (reader.lineStart - reader.keyStart - HELD_BYTES - 1) >> 31 & WHOLE;
      low = (reader.keyWord(14) & ~0xFFFFL) | whole | run;
    }
    long[] tree = this.tree;
    for (int node = (run + runs.length) >>> 1; node > 0; node >>>= 1) {
      int at = 3 * node;
      long highs = tree[at] ^ high;
      long middles = tree[at + 1] ^ middle;
      long lows = tree[at + 2] ^ low;
      long borrow = (tree[at + 1] - middle + ((tree[at + 2] - low) >> 63)) >> 63;
      long loses = (tree[at] - high + borrow) >> 63;
      if ((highs | middles | (lows >>> 12) | (low & WHOLE)) == 0) {
        int order = runs[runOf(tree[at + 2])].compareKeys(runs[runOf(low)]);
        loses = order == 0 ? loses : order >> 31;
      }
      tree[at] ^= highs & loses;
      tree[at + 1] ^= middles & loses;
      tree[at + 2] ^= lows & loses;
      high ^= highs & loses;
      middle ^= middles & loses;
      low ^= lows & loses;
    }
    tree[0] = high;
    tree[1] = middle;
    tree[2] = low;
  }

  private static int runOf(long low) {
    return (int) low & (MOST_RUNS - 1);
  }

  /** The reader at the first record; null if there are none. */
  @Nullable RunReader first() {
    return runs.length == 0 || tree[0] == FINISHED ? null : runs[runOf(tree[2])];
  }

  /** The reader at the next record; null at the end. */
  @Nullable RunReader advance() throws IOException {
    int run = runOf(tree[2]);
    boolean hasRecord = runs[run].next();
    if (hasRecord && rival != UNKNOWN && (rival == run || precedes(run, rival))) {
      return runs[run];
    }
    play(run, hasRecord);
    streak = runOf(tree[2]) == run ? streak + 1 : 0;
    rival = streak >= STREAK ? rival(run) : UNKNOWN;
    return first();
  }

  /** The best of the runs that lost to the winner; the winner itself if all others have ended. */
  private int rival(int winner) {
    int best = winner;
    for (int node = (winner + runs.length) >>> 1; node > 0; node >>>= 1) {
      int run = runOf(tree[3 * node + 2]);
      if (tree[3 * node] != FINISHED && (best == winner || precedes(run, best))) {
        best = run;
      }
    }
    return best;
  }

  private boolean precedes(int run, int other) {
    int order = runs[run].compareKeys(runs[other]);
    return order < 0 || (order == 0 && run < other);
  }
}

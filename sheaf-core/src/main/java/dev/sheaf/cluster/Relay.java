package dev.sheaf.cluster;

import java.io.IOException;
import java.util.Arrays;

/** Passes ranges of lines, which several threads merge at once, to the writer in their order. */
final class Relay {
  private final GroupWriter out;
  private final int mostHeld;
  private final Turns turns = new Turns();

  /** Each thread holds back about {@code mostHeld} bytes before it waits for its turn. */
  Relay(GroupWriter out, int mostHeld) {
    this.out = out;
    this.mostHeld = mostHeld;
  }

  /** Makes every thread stop. */
  void abandon() {
    turns.abandon();
  }

  /** One thread's lines that wait for their turn. */
  final class Lane {
    private byte[] text = new byte[1 << 10];

    /** For each line: its end, and its name's start and end. */
    private int[] bounds = new int[3 << 6];

    private int entries;

    /** False if the relay was abandoned. */
    boolean write(int range, Merger merger) throws IOException {
      RunReader next = merger.first();
      entries = 0;
      int used = 0;
      while (next != null
          && used + 4L * entries + next.end - next.lineStart <= mostHeld
          && (entries % (3 << 10) != 0 || !turns.isAt(range))) {
        used = hold(next, used);
        next = merger.advance();
      }
      if (!turns.await(range)) {
        return false;
      }
      for (int at = 0, start = 0; at < entries; start = bounds[at], at += 3) {
        out.write(text, start, bounds[at], bounds[at + 1], bounds[at + 2]);
      }
      for (; next != null; next = merger.advance()) {
        out.write(next.data, next.lineStart, next.end, next.nameStart, next.nameEnd);
      }
      turns.pass();
      return true;
    }

    private int hold(RunReader line, int start) {
      int end = start + line.end - line.lineStart;
      if (end > text.length) {
        text = Arrays.copyOf(text, Math.min(2 * end, mostHeld));
      }
      if (entries == bounds.length) {
        bounds = Arrays.copyOf(bounds, 2 * entries);
      }
      System.arraycopy(line.data, line.lineStart, text, start, end - start);
      bounds[entries++] = end;
      bounds[entries++] = start + line.nameStart - line.lineStart;
      bounds[entries++] = start + line.nameEnd - line.lineStart;
      return end;
    }
  }
}

package dev.sheaf.format.delimited;

import static dev.sheaf.schema.Bytes.HIGH_BITS;
import static dev.sheaf.schema.Bytes.ONES;

import dev.sheaf.format.lines.Window;
import dev.sheaf.schema.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Says where the delimiters are in a stretch of text, and where its stops are: quotes, escapes and
 * control characters. It gives a bit for each of the {@link #STEP} bytes from any position on.
 */
final class Marks {
  static final int STEP = 56;

  private static final int WORDS = 512;
  private static final long LOW_BITS = ~HIGH_BITS;

  /** Multiplying by this gathers the high bit of each byte in the top byte. */
  private static final long GATHER = 0x0002040810204081L;

  private final byte delimiter;
  private final long quote;
  private final long escape;
  private final long[] words = new long[WORDS];
  private final byte[] delimiters = new byte[WORDS + Long.BYTES];
  private final byte[] stops = new byte[WORDS + Long.BYTES];

  /** Where the marked text starts, and how many positions from there have a whole step marked. */
  private int from;

  private int span;

  /** Each is ASCII, or {@link Dialect#NONE}. */
  Marks(byte delimiter, byte quote, byte escape) {
    this.delimiter = delimiter;
    this.quote = ONES * (quote == Dialect.NONE ? '\n' : quote);
    this.escape = ONES * (escape == Dialect.NONE ? '\n' : escape);
  }

  /** Call when the text has changed. */
  void forget() {
    span = 0;
  }

  /** Makes sure that the step from a position is marked. It must not be past the window's limit. */
  void reach(int at, Window window) {
    if (at < from || at - from >= span) {
      mark(window.cells.data, at, window.limit);
    }
  }

  private void mark(byte[] data, int at, int limit) {
    int count = Math.min(WORDS, (limit - at) / Long.BYTES + Long.BYTES);
    ByteBuffer.wrap(data, at, count * Long.BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asLongBuffer()
        .get(words, 0, count);
    if (delimiter != Dialect.NONE) {
      markDelimiters(words, count, ONES * delimiter, delimiters);
    }
    markStops(words, count, quote, escape, stops);
    from = at;
    span = count * Long.BYTES - STEP;
  }

  // These two are loops that the compiler turns into vector instructions.

  private static void markDelimiters(long[] words, int count, long delimiter, byte[] marks) {
    for (int i = 0; i < count; i++) {
      long other = (((words[i] & LOW_BITS) ^ delimiter) + LOW_BITS) | words[i];
      marks[i] = (byte) (((~other & HIGH_BITS) * GATHER) >>> 56);
    }
  }

  private static void markStops(long[] words, int count, long quote, long escape, byte[] marks) {
    for (int i = 0; i < count; i++) {
      long low = words[i] & LOW_BITS;
      long other =
          ((low ^ quote) + LOW_BITS) & ((low ^ escape) + LOW_BITS) & (low + ONES * (128 - 14));
      marks[i] = (byte) (((~(other | words[i]) & HIGH_BITS) * GATHER) >>> 56);
    }
  }

  /** The first stop from a position on. The window's text ends in one. */
  int nextStop(int position, Window window) {
    for (int at = position; ; at += STEP) {
      reach(at, window);
      long found = stops(at);
      if (found != 0) {
        return at + Long.numberOfTrailingZeros(found);
      }
    }
  }

  long delimiters(int at) {
    return step(delimiters, at - from);
  }

  long stops(int at) {
    return step(stops, at - from);
  }

  private static long step(byte[] marks, int offset) {
    return Bytes.word(marks, offset >>> 3) >>> (offset & 7) & ((1L << STEP) - 1);
  }
}

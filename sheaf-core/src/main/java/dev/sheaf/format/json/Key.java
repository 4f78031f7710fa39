package dev.sheaf.format.json;

import dev.sheaf.schema.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** All that is written from one value to the next: comma, key, colon and white space. */
final class Key {
  final Node parent;
  final Node node;
  final int length;
  final int lineFeeds;

  /** The key that followed it last time. */
  @Nullable Key next;

  /** The next in its bucket of {@link Keys}. */
  @Nullable Key other;

  private final byte[] text;
  private final long low;
  private final long lowMask;
  private final long high;
  private final long highMask;

  /** The last word of a key that is longer than two, or else its first again. */
  private final int lastAt;

  private final long last;

  Key(Node parent, Node node, byte[] data, int from, int to) {
    this.parent = parent;
    this.node = node;
    length = to - from;
    text = Arrays.copyOfRange(data, from, to);
    int feeds = 0;
    for (byte next : text) {
      feeds += next == '\n' ? 1 : 0;
    }
    lineFeeds = feeds;
    lowMask = mask(length);
    highMask = mask(length - 8);
    low = Bytes.word(data, from) & lowMask;
    high = Bytes.word(data, from + 8) & highMask;
    lastAt = length > 16 ? length - 8 : 0;
    last = Bytes.word(data, from + lastAt) & lowMask;
  }

  /** Keeps so many bytes of a word. */
  static long mask(int bytes) {
    return bytes >= 8 ? -1 : (1L << (8 * Math.max(bytes, 0))) - 1;
  }

  boolean standsAt(byte[] data, int at, int limit) {
    if (at + length > limit) {
      return false;
    }
    long differs =
        ((Bytes.word(data, at) & lowMask) ^ low)
            | ((Bytes.word(data, at + 8) & highMask) ^ high)
            | ((Bytes.word(data, at + lastAt) & lowMask) ^ last);
    return differs == 0 && (length <= 24 || endsAlike(data, at));
  }

  private boolean endsAlike(byte[] data, int at) {
    return Arrays.equals(text, 16, length, data, at + 16, at + length);
  }
}

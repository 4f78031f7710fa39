package dev.sheaf.cluster;

import java.util.Arrays;

/**
 * Sorts {@link Records} by key, and ties by their place. Of the next 24 bytes of the keys it takes
 * only the bits in which they differ, packs them above each record's place, and sorts those
 * numbers. Records that tie go round again. Belongs to one thread.
 */
final class RecordSorter {
  /** How many records to {@link #fetch} at a time. */
  static final int FETCH = 128;

  /** Ranges this short are sorted by comparing their keys. */
  private static final int FEW = 8;

  /** Ranges this long are worth a radix sort. */
  private static final int MANY = 512;

  private static final int WORDS = 3;
  private static final int DIGIT_BITS = 11;

  private final Records records;
  private final int[] counts = new int[1 << DIGIT_BITS];
  private long[] entries = {};

  /** For each entry, the words of its key that are being looked at. Then room for sorting. */
  private long[] words = {};

  private int placeBits;

  /** Ranges still to sort: start, end, and how many bytes their keys are known to share. */
  private int[] pending = new int[3 << 10];

  private int pendingSize;

  // Of the range being sorted: the bits that vary in each word, and the longest key.
  private final long[] varying = new long[WORDS];
  private int longest;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping reads.
  private int fetched;

  RecordSorter(Records records) {
    this.records = records;
  }

  void sort() {
    entries = records.entries;
    words = words.length < WORDS * records.count ? new long[WORDS * entries.length] : words;
    placeBits = Integer.SIZE - Integer.numberOfLeadingZeros(records.size);
    push(0, records.count, 0);
    while (pendingSize > 0) {
      pendingSize -= 3;
      sortRange(pending[pendingSize], pending[pendingSize + 1], pending[pendingSize + 2]);
    }
  }

  /** The place of the record that has this rank. */
  int place(int rank) {
    return (int) entries[rank] & ~(-1 << placeBits);
  }

  /** Brings records into the cache all at once. Copying them would wait for each in turn. */
  void fetch(int from, int to) {
    byte[] data = records.data;
    int sum = 0;
    for (int rank = from; rank < to; rank++) {
      sum += data[place(rank)] + data[place(rank) + 64];
    }
    fetched = sum;
  }

  private void push(int from, int to, int offset) {
    if (to - from <= FEW) {
      insertionSort(from, to, offset);
      return;
    }
    pending = pendingSize == pending.length ? Arrays.copyOf(pending, 2 * pendingSize) : pending;
    pending[pendingSize++] = from;
    pending[pendingSize++] = to;
    pending[pendingSize++] = offset;
  }

  private void insertionSort(int from, int to, int offset) {
    for (int i = from + 1; i < to; i++) {
      int place = place(i);
      int at = i;
      for (; at > from && records.compare(place(at - 1), place, offset) > 0; at--) {
        entries[at] = entries[at - 1];
      }
      entries[at] = place;
    }
  }

  private void sortRange(int from, int to, int offset) {
    load(from, to, offset);
    int bytes = 0;
    int bits = 0;
    for (int word = 0; word < WORDS; word++) {
      long taken = 0;
      for (long next = 0xFFL << 56; next != 0 && bytes >= 8 * word; next >>>= 8, bytes++) {
        if (bits + Long.bitCount(varying[word] & next) + placeBits >= Long.SIZE) {
          break;
        }
        bits += Long.bitCount(varying[word] & next);
        taken |= next;
      }
      varying[word] &= taken;
    }
    boolean ordered = pack(from, to);
    if (!ordered && to - from < MANY) {
      Arrays.sort(entries, from, to);
    } else if (!ordered) {
      radixSort(from, to, bits);
    }
    if (offset + bytes < longest) {
      pushTies(from, to, offset + bytes);
    }
  }

  private void load(int from, int to, int offset) {
    byte[] data = records.data;
    long first = 0;
    long second = 0;
    long third = 0;
    int most = 0;
    for (int i = from, at = 0; i < to; i++, at += WORDS) {
      int place = place(i);
      int start = Run.keyStart(data, place) + offset;
      int left = Run.keyLength(data, place) - offset;
      most = Math.max(most, left);
      words[at] = Run.keyWord(data, start, left);
      words[at + 1] = Run.keyWord(data, start + 8, left - 8);
      words[at + 2] = Run.keyWord(data, start + 16, left - 16);
      first |= words[at] ^ words[0];
      second |= words[at + 1] ^ words[1];
      third |= words[at + 2] ^ words[2];
    }
    varying[0] = first;
    varying[1] = second;
    varying[2] = third;
    longest = offset + most;
  }

  /** True if the entries are in order already. */
  private boolean pack(int from, int to) {
    long first = varying[0];
    long second = varying[1];
    long third = varying[2];
    long before = 0;
    long falls = 0;
    for (int i = from, at = 0; i < to; i++, at += WORDS) {
      long key = Long.compress(words[at], first);
      key = key << Long.bitCount(second) | Long.compress(words[at + 1], second);
      key = key << Long.bitCount(third) | Long.compress(words[at + 2], third);
      long entry = key << placeBits | place(i);
      entries[i] = entry;
      falls |= entry - before;
      before = entry;
    }
    return falls >= 0;
  }

  /** From the lowest digit of the key on. The places are in order to begin with. */
  private void radixSort(int from, int to, int bits) {
    int passes = Math.ceilDiv(bits, DIGIT_BITS);
    int width = Math.ceilDiv(bits, passes);
    for (int pass = 0; pass < passes; pass++) {
      distribute(from, to, placeBits + pass * width, (1 << width) - 1);
      System.arraycopy(words, 0, entries, from, to - from);
    }
  }

  private void distribute(int from, int to, int shift, int mask) {
    long[] source = entries;
    long[] target = words;
    int[] starts = counts;
    Arrays.fill(starts, 0, mask + 1, 0);
    for (int i = from; i < to; i++) {
      starts[(int) (source[i] >>> shift) & mask]++;
    }
    for (int digit = 0, start = 0; digit <= mask; digit++) {
      start += starts[digit];
      starts[digit] = start - starts[digit];
    }
    for (int i = from; i < to; i++) {
      target[starts[(int) (source[i] >>> shift) & mask]++] = source[i];
    }
  }

  /** Keys that agree so far have all ended, or none has. */
  private void pushTies(int from, int to, int offset) {
    for (int start = from; start < to; ) {
      int end = start + 1;
      while (end < to && (entries[end] ^ entries[start]) >>> placeBits == 0) {
        end++;
      }
      if (end - start > 1 && Run.keyLength(records.data, place(start)) > offset) {
        push(start, end, offset);
      }
      start = end;
    }
  }
}

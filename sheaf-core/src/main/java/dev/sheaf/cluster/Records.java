package dev.sheaf.cluster;

import dev.sheaf.schema.Bytes;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Records as a {@link Run} has them, in memory. Those with equal keys are in the order of the
 * input.
 *
 * <p>A sort key is bytes that compare, unsigned, as the statement orders the lines. UTF-8 sorts by
 * code point and never holds a byte above F4. So each byte of a column is raised by one, a zero
 * ends the column, DESC takes all from FE, and FF is a NULL, which comes last either way. No key is
 * the start of another.
 */
final class Records {
  byte[] data = {};
  int size;
  int count;

  /** Each record's place. The sorter orders these, and uses their high bits. */
  long[] entries = {};

  private final int[] columns;
  private final boolean[] descending;

  Records(List<Query.Term> order) {
    columns = order.stream().mapToInt(Query.Term::column).toArray();
    descending = new boolean[columns.length];
    for (int i = 0; i < columns.length; i++) {
      descending[i] = order.get(i).descending();
    }
  }

  /** Takes a chunk's lines, in place of what it had. */
  void fill(Chunk chunk) {
    size = 0;
    count = chunk.lines;
    reserve(count);
    for (int line = 0; line < count; line++) {
      entries[line] = size;
      add(chunk, line);
    }
  }

  /** Takes the records of runs that have so many in all, in place of what it had. */
  void read(RunFile file, List<Run> runs, int records) throws IOException {
    int bytes = (int) Run.bytes(runs) + Bytes.SLACK;
    data = data.length < bytes ? new byte[bytes + bytes / 8] : data;
    reserve(records);
    size = 0;
    count = 0;
    for (Run run : runs) {
      file.read(data, size, (int) run.bytes(), run.start());
      findRecords(size + (int) run.bytes());
    }
  }

  private void reserve(int records) {
    entries = entries.length < records ? new long[records + records / 8] : entries;
  }

  private void findRecords(int end) {
    for (; size < end; size += Run.recordBytes(data, size)) {
      entries[count++] = size;
    }
  }

  private void add(Chunk chunk, int line) {
    int from = chunk.start(line, 0);
    int length = chunk.end(line, 0) - from;
    int keyLength = columns.length;
    for (int column : columns) {
      keyLength += chunk.end(line, column) - chunk.start(line, column);
    }
    int needed = size + Run.LONG_HEAD + keyLength + length + Bytes.SLACK;
    if (needed > data.length) {
      grow(needed, chunk, line);
    }
    int at =
        Run.putHead(
            data, size, keyLength, length, chunk.start(line, 1) - from, chunk.end(line, 1) - from);
    for (int i = 0; i < columns.length; i++) {
      at = addColumn(chunk.data, chunk.start(line, columns[i]), chunk.end(line, columns[i]), at, i);
    }
    System.arraycopy(chunk.data, from, data, at, length);
    size = at + length;
  }

  /** To what the whole chunk will probably need. */
  private void grow(int needed, Chunk chunk, int line) {
    long likely = (long) needed * chunk.size / Math.max(1, chunk.end(line, 0));
    data = Arrays.copyOf(data, Math.clamp(likely + likely / 8, needed, needed + 2 * chunk.size));
  }

  private int addColumn(byte[] text, int from, int to, int at, int term) {
    int length = to - from;
    for (int i = 0; i < length; i += 16) {
      Bytes.putWord(data, at + i, keyWord(text, from + i, term));
      Bytes.putWord(data, at + i + 8, keyWord(text, from + i + 8, term));
    }
    data[at + length] = (byte) (from < 0 ? 0xFF : descending[term] ? 0xFE : 0);
    return at + length + 1;
  }

  /** What carries over from past the column's end lands past it too. */
  private long keyWord(byte[] text, int from, int term) {
    long raised = Bytes.word(text, from) + Bytes.ONES;
    return descending[term] ? 0xFEFEFEFEFEFEFEFEL - raised : raised;
  }

  /** Compares the keys of two records from an offset on, which neither is shorter than. */
  int compare(int one, int other, int offset) {
    int first = Run.keyStart(data, one);
    int second = Run.keyStart(data, other);
    return Arrays.compareUnsigned(
        data,
        first + offset,
        first + Run.keyLength(data, one),
        data,
        second + offset,
        second + Run.keyLength(data, other));
  }
}

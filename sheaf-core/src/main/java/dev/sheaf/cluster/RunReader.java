package dev.sheaf.cluster;

import dev.sheaf.schema.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Steps through a {@link Run}. The fields say where the current record is. */
final class RunReader {
  byte[] data;
  int keyStart;
  int lineStart;
  int end;
  int nameStart;
  int nameEnd;

  private final RunFile file;
  private final Run run;
  private long read;
  private int limit;

  /** The buffer ends in {@link Bytes#SLACK}. A record that outgrows it gets one of its own. */
  RunReader(RunFile file, Run run, byte[] buffer) {
    this.file = file;
    this.run = run;
    data = buffer;
  }

  /** False at the end of the run. */
  boolean next() throws IOException {
    if (limit - end < Run.LONG_HEAD && read < run.bytes()) {
      fill(Run.LONG_HEAD);
    }
    if (end == limit) {
      return false;
    } else if (data[end] >= 0) {
      locate(Run.SHORT_HEAD, data[end], data[end + 1], data[end + 2], data[end + 3]);
    } else {
      ByteBuffer head = ByteBuffer.wrap(data, end + 1, Run.LONG_HEAD - 1);
      locate(Run.LONG_HEAD, head.getInt(), head.getInt(), head.getInt(), head.getInt());
    }
    return true;
  }

  private void locate(int head, int keyLength, int length, int nameFrom, int nameTo)
      throws IOException {
    if (limit - end < head + keyLength + length) {
      fill(head + keyLength + length);
    }
    keyStart = end + head;
    lineStart = keyStart + keyLength;
    end = lineStart + length;
    nameStart = lineStart + nameFrom;
    nameEnd = lineStart + nameTo;
  }

  private void fill(int needed) throws IOException {
    byte[] old = data;
    data = needed + Bytes.SLACK > data.length ? new byte[needed + Bytes.SLACK] : data;
    System.arraycopy(old, end, data, 0, limit - end);
    limit -= end;
    end = 0;
    int more = (int) Math.min(data.length - Bytes.SLACK - limit, run.bytes() - read);
    file.read(data, limit, more, run.start() + read);
    read += more;
    limit += more;
  }

  /** Eight bytes of the key from an offset on, as a number that sorts as they do. */
  long keyWord(int offset) {
    return SortKeys.word(data, keyStart + offset, lineStart);
  }

  int compareKeys(RunReader other) {
    return Arrays.compareUnsigned(
        data, keyStart, lineStart, other.data, other.keyStart, other.lineStart);
  }
}

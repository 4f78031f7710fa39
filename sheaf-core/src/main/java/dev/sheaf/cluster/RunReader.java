package dev.sheaf.cluster;

import dev.sheaf.schema.Bytes;
import java.io.IOException;
import java.util.Arrays;

/** Steps through a {@link Run}. The fields say where the current record is. */
final class RunReader {
  byte[] data;
  int start;
  int keyStart;
  int lineStart;

  private final RunFile file;
  private final Run run;
  private long read;
  private int end;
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
    }
    int bytes = Run.recordBytes(data, end);
    if (limit - end < bytes) {
      fill(bytes);
    }
    start = end;
    end += bytes;
    keyStart = Run.keyStart(data, start);
    lineStart = keyStart + Run.keyLength(data, start);
    return true;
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

  /** Seven bytes of the key from an offset on, as a number that sorts as they do. */
  long keyWord(int offset) {
    return Run.keyWord(data, keyStart + offset, lineStart - keyStart - offset) >>> 8;
  }

  int compareKeys(RunReader other) {
    return Arrays.compareUnsigned(
        data, keyStart, lineStart, other.data, other.keyStart, other.lineStart);
  }
}

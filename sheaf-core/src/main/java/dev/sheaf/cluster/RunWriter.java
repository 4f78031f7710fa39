package dev.sheaf.cluster;

import java.io.IOException;

/** Writes one {@link Run}, whose size is known beforehand. */
final class RunWriter {
  private final RunFile file;
  private final Run run;
  private byte[] buffer;
  private int used;
  private long written;

  RunWriter(RunFile file, long bytes) {
    this.file = file;
    run = new Run(file.reserve(bytes), bytes);
    buffer = new byte[(int) Math.min(bytes, 256 << 10)];
  }

  /** Copies a reader's current record. */
  void write(RunReader record) throws IOException {
    int bytes = Run.recordBytes(record.lineStart - record.keyStart, record.end - record.lineStart);
    if (used + bytes > buffer.length) {
      flush();
      buffer = bytes > buffer.length ? new byte[bytes] : buffer;
    }
    System.arraycopy(record.data, record.end - bytes, buffer, used, bytes);
    used += bytes;
  }

  private void flush() throws IOException {
    file.write(buffer, used, run.start() + written);
    written += used;
    used = 0;
  }

  Run finish() throws IOException {
    flush();
    return run;
  }
}

package dev.sheaf.cluster;

import java.io.IOException;

/** Writes one {@link Run} after another. The size of each is known beforehand. */
final class RunWriter {
  private static final int BUFFER_BYTES = 256 << 10;

  private final RunFile file;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int used;

  /** Where in the file the buffer goes. */
  private long position;

  RunWriter(RunFile file) {
    this.file = file;
  }

  /** The run is whole once its records are written and flushed. */
  Run start(long bytes) {
    position = file.reserve(bytes);
    return new Run(position, bytes);
  }

  /** Copies the record at this place. */
  void write(byte[] data, int at) throws IOException {
    int bytes = Run.recordBytes(data, at);
    if (bytes > BUFFER_BYTES - used) {
      flush();
      if (bytes > BUFFER_BYTES) {
        file.write(data, at, bytes, position);
        position += bytes;
        return;
      }
    }
    System.arraycopy(data, at, buffer, used, bytes);
    used += bytes;
  }

  /** Where in the file the next record goes. */
  long position() {
    return position + used;
  }

  void flush() throws IOException {
    file.write(buffer, 0, used, position);
    position += used;
    used = 0;
  }
}

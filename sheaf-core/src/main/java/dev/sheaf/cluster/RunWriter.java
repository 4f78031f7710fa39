package dev.sheaf.cluster;

import java.io.IOException;
import java.nio.ByteBuffer;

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

  /** The name is a range of the line's array. */
  void write(
      byte[] key, int keyFrom, int keyTo, byte[] line, int from, int to, int nameFrom, int nameTo)
      throws IOException {
    int keyLength = keyTo - keyFrom;
    int length = to - from;
    int head = Run.headBytes(keyLength, length);
    if (used + head + keyLength + length > buffer.length) {
      flush();
      buffer =
          head + keyLength + length > buffer.length ? new byte[head + keyLength + length] : buffer;
    }
    if (head == Run.SHORT_HEAD) {
      buffer[used] = (byte) keyLength;
      buffer[used + 1] = (byte) length;
      buffer[used + 2] = (byte) (nameFrom - from);
      buffer[used + 3] = (byte) (nameTo - from);
    } else {
      ByteBuffer.wrap(buffer, used, head)
          .put((byte) -1)
          .putInt(keyLength)
          .putInt(length)
          .putInt(nameFrom - from)
          .putInt(nameTo - from);
    }
    System.arraycopy(key, keyFrom, buffer, used + head, keyLength);
    System.arraycopy(line, from, buffer, used + head + keyLength, length);
    used += head + keyLength + length;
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

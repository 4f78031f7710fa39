package dev.sheaf.cluster;

import dev.sheaf.spi.ScratchFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One private file for all runs. It goes when it is closed or the process dies, however it dies.
 */
final class RunFile implements Closeable {
  /** A channel takes as much native memory as it is given at once. */
  private static final int STEP = 256 << 10;

  private final FileChannel channel;
  private final AtomicLong size = new AtomicLong();

  RunFile(Path folder) throws IOException {
    channel = ScratchFolder.file(folder);
  }

  /** Gives the start of a range that is the caller's to write. */
  long reserve(long bytes) {
    return size.getAndAdd(bytes);
  }

  void write(byte[] data, int offset, int length, long position) throws IOException {
    for (int done = 0; done < length; ) {
      done +=
          channel.write(
              ByteBuffer.wrap(data, offset + done, Math.min(STEP, length - done)), position + done);
    }
  }

  void read(byte[] into, int offset, int length, long position) throws IOException {
    for (int done = 0; done < length; ) {
      int read =
          channel.read(
              ByteBuffer.wrap(into, offset + done, Math.min(STEP, length - done)), position + done);
      if (read < 0) {
        throw new IOException("a temporary file was cut short");
      }
      done += read;
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}

package dev.sheaf.files;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** Tells compression from a file's first bytes, and undoes it. */
public final class Compression {
  private static final int MAGIC_BYTES = 2;

  private Compression() {}

  /** Reads the first bytes of a stream. */
  public static boolean isCompressed(InputStream stored) throws IOException {
    return isGzip(stored.readNBytes(MAGIC_BYTES));
  }

  /** The content of a stream that may be compressed. Closing it, or failing, closes the stream. */
  public static InputStream content(InputStream stored) throws IOException {
    try {
      PushbackInputStream in = new PushbackInputStream(stored, MAGIC_BYTES);
      byte[] magic = in.readNBytes(MAGIC_BYTES);
      in.unread(magic);
      return isGzip(magic) ? gunzip(in) : in;
    } catch (IOException e) {
      stored.close();
      throw e;
    }
  }

  private static boolean isGzip(byte[] magic) {
    return magic.length == MAGIC_BYTES && magic[0] == 0x1F && magic[1] == (byte) 0x8B;
  }

  /** Not the JDK's stream, which ends in silence if a later member is cut within its header. */
  private static InputStream gunzip(InputStream in) throws IOException {
    return GzipCompressorInputStream.builder()
        .setInputStream(new BufferedInputStream(in, 64 << 10))
        .setDecompressConcatenated(true)
        .get();
  }
}

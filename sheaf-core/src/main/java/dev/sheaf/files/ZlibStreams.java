package dev.sheaf.files;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/** Zlib streams one after another, as Hadoop writes by default. The JDK reads only the first. */
final class ZlibStreams extends FilterInputStream {
  private final Inflater inflater = new Inflater();
  private final byte[] packed = new byte[32 << 10];
  private int size;

  ZlibStreams(InputStream in) {
    super(in);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (true) {
      int read = inflate(into, offset, length);
      if (read > 0) {
        return read;
      } else if (inflater.needsDictionary()) {
        throw new ZipException("it needs a preset dictionary");
      }
      int left = inflater.getRemaining();
      if (left == 0 && (left = size = in.readNBytes(packed, 0, packed.length)) == 0) {
        if (inflater.finished()) {
          return -1;
        }
        throw new EOFException();
      } else if (inflater.finished()) {
        inflater.reset();
      }
      inflater.setInput(packed, size - left, left);
    }
  }

  private int inflate(byte[] into, int offset, int length) throws ZipException {
    try {
      return inflater.inflate(into, offset, length);
    } catch (DataFormatException e) {
      throw new ZipException(e.getMessage());
    }
  }

  @Override
  public void close() throws IOException {
    inflater.end();
    in.close();
  }
}

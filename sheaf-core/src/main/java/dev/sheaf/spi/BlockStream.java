package dev.sheaf.spi;

import java.io.IOException;
import java.io.InputStream;

/** A stream over another that only has to say how it reads a block. */
public abstract class BlockStream extends InputStream {
  protected final InputStream in;

  protected BlockStream(InputStream in) {
    this.in = in;
  }

  @Override
  public abstract int read(byte[] into, int offset, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public final void close() throws IOException {
    in.close();
  }
}

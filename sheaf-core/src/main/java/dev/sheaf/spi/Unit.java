package dev.sheaf.spi;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;

/** A file. Safe to share between threads. */
public interface Unit extends Origin, Serializable {
  /** True if the content can be opened at any offset, as a compressed file's cannot. */
  boolean isSeekable() throws IOException;

  /** The content, decompressed. The offset must be 0 unless the unit is seekable. */
  InputStream open(long offset) throws IOException;
}

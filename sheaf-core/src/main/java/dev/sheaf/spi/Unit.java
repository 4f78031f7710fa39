package dev.sheaf.spi;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.time.Instant;

/** A file as a listing saw it. Safe to share between threads. */
public interface Unit extends Serializable {
  /** Where it is: the same from any working directory, and through any link. */
  String location();

  /** Its path below the pattern's folder. */
  String name();

  /** Opaque. While the version stays the same, so does the content. */
  String version();

  /** Its size as stored. */
  long size();

  Instant modified();

  /** True if the content can be opened at any offset, as a compressed file's cannot. */
  boolean isSeekable() throws IOException;

  /** The content, decompressed. The offset must be 0 unless the unit is seekable. */
  InputStream open(long offset) throws IOException;

  /** True if it is still as it was listed. */
  boolean isCurrent();

  /** True for content with no lasting place, such as a pipe's. It is known by its hash. */
  default boolean isTransient() {
    return false;
  }
}

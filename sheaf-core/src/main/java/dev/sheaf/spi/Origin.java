package dev.sheaf.spi;

import java.time.Instant;

/** Where rows come from, as a listing saw it: a {@link Unit} or a {@link SourceTable}. */
public interface Origin {
  /** Where it is: the same from any working directory, and through any link. */
  String location();

  /** A file's path below the pattern's folder, or a table's label. */
  String name();

  /** Opaque. While the version stays the same, so does the content. */
  String version();

  /** Its size as stored; 0 if that is not known. */
  long size();

  Instant modified();

  /** True if it is still as it was listed. */
  boolean isCurrent();

  /** True for content with no lasting place, such as a pipe's. It is known by its hash. */
  default boolean isTransient() {
    return false;
  }
}

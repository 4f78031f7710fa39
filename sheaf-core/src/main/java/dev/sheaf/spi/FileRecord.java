package dev.sheaf.spi;

import java.time.Instant;
import java.util.Map;

/**
 * A file in the ledger.
 *
 * @param name its path below the pattern's folder
 * @param source its value in {@code __source__}: the name, or a longer one if that was taken
 * @param version the {@link Unit#version} last seen with this hash
 * @param modified its modified time when last seen
 * @param groups the named groups that the pattern's regex found in its name
 * @param shape the id of its {@link StoredShape}, or {@link #ADOPTED}
 * @param rows rows stored, superseded ones included
 */
public record FileRecord(
    String location,
    String name,
    String source,
    String version,
    String hash,
    Instant modified,
    ReadOptions options,
    Map<String, String> groups,
    long shape,
    long rows,
    long rejected,
    String runId) {

  /** The shape of a source that was in the table before Sheaf was. */
  public static final long ADOPTED = 0;
}

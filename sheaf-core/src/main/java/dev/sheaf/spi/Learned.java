package dev.sheaf.spi;

import dev.sheaf.schema.Findings;
import java.io.Serializable;
import java.util.List;

/**
 * What one pass over a unit found.
 *
 * @param hash of the content, the same however the file is compressed
 * @param layout how the file is written, in words
 * @param findings one for each header
 * @param rows data rows that can be loaded
 * @param rejected data rows that are malformed
 * @param notices what the user should know of how the file was read; each is about "the file"
 * @param splits pieces that can be read apart, in order
 */
public record Learned(
    String hash,
    String layout,
    List<String> headers,
    List<Findings> findings,
    long rows,
    long rejected,
    boolean hasNul,
    List<String> notices,
    List<Split> splits)
    implements Serializable {}

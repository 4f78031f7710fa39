package dev.sheaf.schema;

import java.util.List;

/**
 * Up to {@link Cells#MAX_ROWS} typed rows, by column. Valid only until its producer is asked for
 * the next batch.
 */
public record Batch(int rows, List<Vector> columns) {}

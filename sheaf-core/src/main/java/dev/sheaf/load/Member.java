package dev.sheaf.load;

import dev.sheaf.schema.Findings;
import dev.sheaf.schema.Shape;
import dev.sheaf.spi.StoredShape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Files that a plan cannot tell apart.
 *
 * @param sources their names, in order
 * @param stored how their rows were loaded; null if this run loads them from the files
 * @param converted whether this run converts their stored rows
 * @param witnessed the file that the findings come from
 * @param findings by column; none unless such a file was read in this run
 */
record Member(
    Shape shape,
    List<String> sources,
    @Nullable StoredShape stored,
    boolean converted,
    String witnessed,
    List<Findings> findings) {}

package dev.sheaf.spi;

import dev.sheaf.schema.Type;
import java.util.List;

/**
 * A column in the ledger.
 *
 * @param identity what headers must reduce to, to be this column
 * @param headers as the files write it; none for an adopted column that no file has had
 * @param floor the declared type of an adopted column, which it never narrows below
 * @param cause the file, line and value that forced the type, or the option that did
 */
public record ColumnRecord(
    String name, String identity, List<String> headers, Type type, Type floor, String cause) {}

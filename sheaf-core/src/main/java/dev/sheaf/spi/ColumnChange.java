package dev.sheaf.spi;

import dev.sheaf.schema.Column;
import dev.sheaf.schema.Type;

/** A change to an existing table. Drops come first, then renames, retypes and additions. */
public sealed interface ColumnChange {
  record Drop(String name) implements ColumnChange {}

  record Rename(String from, String to) implements ColumnChange {}

  /** The rows that stay must keep their values, or the commit fails. The name is the new one. */
  record Retype(String name, Type from, Type to) implements ColumnChange {}

  record Add(Column column) implements ColumnChange {}
}

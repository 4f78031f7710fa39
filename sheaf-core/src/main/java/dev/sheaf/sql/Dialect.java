package dev.sheaf.sql;

import dev.sheaf.schema.Type;
import dev.sheaf.spi.ColumnChange;
import dev.sheaf.spi.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/** How one kind of database spells types, and describes and changes its tables. */
public interface Dialect {
  String sqlType(Type type);

  /** An expression for a value as a type that holds it. */
  default String cast(String value, Type type) {
    return "CAST(" + value + " AS " + sqlType(type) + ")";
  }

  /** Names the way in which {@link #hash} works; empty if the database has no hash to offer. */
  default String hashing() {
    return "";
  }

  /** An expression for a 64-bit hash of a value, perhaps NULL, and of another such hash. */
  default String hash(String value, Type type, String seed) {
    throw new UnsupportedOperationException();
  }

  /** An expression for an instant as microseconds since 1970. */
  String micros(String instant);

  /** An expression that sorts text by code point. */
  String byCodePoint(String text);

  /** Makes casts to and from instants use UTC. */
  void useUtc(Db db) throws SQLException;

  /** Fills in the default schema, and the spelling that the catalog has. */
  Table resolve(Db db, TableName name) throws SQLException;

  /** The names of a schema's tables. */
  Set<String> tables(Db db, Table anyInSchema) throws SQLException;

  /** The schemas that have a table of this name. */
  List<String> schemasWith(Db db, String table) throws SQLException;

  /** The columns of a table that exists, in order. */
  List<CatalogColumn> columns(Db db, Table table) throws SQLException;

  /** The tables whose rows change when one of this table's is deleted. */
  default List<Cascade> cascades(Db db, Table table) throws SQLException {
    return List.of();
  }

  /**
   * Deletes some rows and changes the columns, within the open transaction, and keeps whatever the
   * user has added to the table.
   *
   * @param doomed conditions on a row, called {@code t}, any of which has it deleted; never NULL
   */
  void reshape(Db db, Table table, List<String> doomed, List<ColumnChange> changes)
      throws SQLException;

  /**
   * A column in the catalog.
   *
   * @param type the nearest of Sheaf's types
   * @param fallback an expression for the value that it gets when none is given; empty for NULL
   * @param generated whether the database computes it from the others
   */
  record CatalogColumn(
      String name, String sqlType, Type type, String fallback, boolean generated) {}

  /**
   * A referring table, and how its rows, called {@code child}, join this one's, called {@code t}.
   */
  record Cascade(String table, String condition) {}
}

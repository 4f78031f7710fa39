package dev.sheaf.sql;

import dev.sheaf.schema.Profile;
import dev.sheaf.schema.Type;
import dev.sheaf.spi.TableName;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** How one kind of database is read as a source. */
public interface SourceDialect {
  /** Opens a connection. */
  interface Connector {
    Db connect() throws SQLException;
  }

  /** The user's tables and views, each with its schema. */
  List<TableName> relations(Db db) throws SQLException;

  /** The tables whose rows include this one's, as a partitioned table's do its partitions'. */
  default List<TableName> parents(Db db, Table table) throws SQLException {
    return List.of();
  }

  /** Describes a column of a result; {@code sql} is its quoted name. Columns count from 1. */
  SourceColumn column(ResultSetMetaData result, int column, String sql) throws SQLException;

  /** True if an index or a constraint keeps rows from sharing values in these columns. */
  boolean isUnique(Db db, Table table, List<String> columns) throws SQLException;

  /** Text as a literal. */
  default String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** A way to open more connections that see what this one does, if there is one. */
  default Optional<Connector> share(Db db) throws SQLException {
    return Optional.empty();
  }

  /** About how many bytes a table has, if it can be read beside others; otherwise 0. */
  default long size(Db db, Table table) throws SQLException {
    return 0;
  }

  /**
   * A column of a source.
   *
   * @param declared what is known without reading it. If {@code loose}, its values add to that.
   * @param text an expression for its value as text in Sheaf's grammar: ISO dates, instants with an
   *     offset, {@code true} and {@code false}, and binary as {@code \x} and hex digits
   * @param castable an expression that this database casts exactly to any of Sheaf's types that
   *     holds the values, other than text; empty if only Sheaf's own conversion is exact
   */
  record SourceColumn(String name, Profile declared, boolean loose, String text, String castable) {
    /** A column whose declared type says it all. */
    public static SourceColumn of(String name, Type type, String text, String castable) {
      return new SourceColumn(name, Profile.declared(type), false, text, castable);
    }

    /** Whole numbers of up to so many digits, which fit 64 bits. */
    public static SourceColumn integer(String name, int digits, String text, String castable) {
      return new SourceColumn(name, Profile.integers(digits), false, text, castable);
    }
  }
}

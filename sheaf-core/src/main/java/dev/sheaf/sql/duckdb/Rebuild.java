package dev.sheaf.sql.duckdb;

import dev.sheaf.spi.ColumnChange;
import dev.sheaf.sql.Alterations;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.Ddl;
import dev.sheaf.sql.Dialect;
import dev.sheaf.sql.Dialect.CatalogColumn;
import dev.sheaf.sql.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Changes a table by making it anew, because in DuckDB any index blocks a change of type. The copy
 * gets the table's constraints, defaults, indexes and comments.
 */
final class Rebuild {
  private final Dialect dialect;
  private final Db db;
  private final Table table;
  private final Table copy;

  Rebuild(Dialect dialect, Db db, Table table) {
    this.dialect = dialect;
    this.db = db;
    this.table = table;
    copy = table.beside("_sheaf_rebuilt");
  }

  void run(List<String> doomed, List<ColumnChange> changes) throws SQLException {
    List<String> views = workingViews();
    List<Map.Entry<String, String>> indexes =
        pairs("SELECT index_name, sql FROM duckdb_indexes()", " AND sql IS NOT NULL");
    createCopy();
    Ddl ddl = new Ddl(dialect);
    for (String statement : ddl.alter(copy.sql(), changes)) {
      db.execute(statement);
    }
    Map<String, String> values = values(changes, ddl);
    db.execute(
        "INSERT INTO %s (%s) SELECT %s FROM %s t WHERE %s"
            .formatted(
                copy.sql(),
                Db.quote(List.copyOf(values.keySet())),
                String.join(", ", values.values()),
                table.sql(),
                Ddl.noneOf(doomed)));
    db.execute("DROP TABLE " + table.sql());
    db.execute("ALTER TABLE " + copy.sql() + " RENAME TO " + Db.quote(table.name()));
    for (Map.Entry<String, String> index : indexes) {
      try {
        db.execute(index.getValue());
      } catch (SQLException e) {
        throw Alterations.blocked(table, "index " + index.getKey(), e);
      }
    }
    for (String view : views) {
      try {
        db.execute("DESCRIBE SELECT * FROM " + view);
      } catch (SQLException e) {
        throw Alterations.blocked(table, "view " + view, e);
      }
    }
  }

  private List<Map.Entry<String, String>> pairs(String select, String condition)
      throws SQLException {
    return db.list(
        select + DuckDbDialect.THIS_TABLE + condition,
        row -> Map.entry(row.getString(1), row.getString(2)),
        table.schema(),
        table.name());
  }

  private void createCopy() throws SQLException {
    String sql = pairs("SELECT table_name, sql FROM duckdb_tables()", "").getFirst().getValue();
    int columns = 0;
    for (boolean quoted = false; quoted || sql.charAt(columns) != '('; columns++) {
      quoted ^= sql.charAt(columns) == '"';
    }
    db.execute("CREATE TABLE " + copy.sql() + sql.substring(columns));
    for (Map.Entry<String, String> comment :
        pairs("SELECT table_name, comment FROM duckdb_tables()", " AND comment IS NOT NULL")) {
      db.execute("COMMENT ON TABLE " + copy.sql() + " IS " + literal(comment.getValue()));
    }
    for (Map.Entry<String, String> comment :
        pairs("SELECT column_name, comment FROM duckdb_columns()", " AND comment IS NOT NULL")) {
      db.execute(
          "COMMENT ON COLUMN "
              + copy.sql()
              + "."
              + Db.quote(comment.getKey())
              + " IS "
              + literal(comment.getValue()));
    }
  }

  private static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** An expression over the old table for each column of the new, by its new name. */
  private Map<String, String> values(List<ColumnChange> changes, Ddl ddl) throws SQLException {
    Map<String, String> values = new LinkedHashMap<>();
    for (CatalogColumn column : dialect.columns(db, table)) {
      String name = column.name();
      for (ColumnChange change : changes) {
        name =
            change instanceof ColumnChange.Rename rename && rename.from().equals(column.name())
                ? rename.to()
                : name;
      }
      if (!column.generated() && !changes.contains(new ColumnChange.Drop(column.name()))) {
        values.put(name, Db.quote(column.name()));
      }
    }
    for (ColumnChange change : changes) {
      if (change instanceof ColumnChange.Retype retype) {
        values.computeIfPresent(retype.name(), (name, value) -> ddl.cast(value, retype));
      }
    }
    return values;
  }

  /** DuckDB lets a change break a view in silence. */
  private List<String> workingViews() throws SQLException {
    List<String> working = new ArrayList<>();
    for (String view :
        db.list(
            "SELECT database_name, schema_name, view_name FROM duckdb_views() WHERE NOT internal"
                + " AND contains(lower(sql), lower(?))",
            row ->
                Db.quote(row.getString(1))
                    + "."
                    + Db.quote(row.getString(2))
                    + "."
                    + Db.quote(row.getString(3)),
            table.name().replace("\"", "\"\""))) {
      try {
        db.execute("DESCRIBE SELECT * FROM " + view);
        working.add(view);
      } catch (SQLException e) {
        // It was broken already.
      }
    }
    return working;
  }
}

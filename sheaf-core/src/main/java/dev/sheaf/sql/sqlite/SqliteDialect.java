package dev.sheaf.sql.sqlite;

import dev.sheaf.SheafException;
import dev.sheaf.schema.Column;
import dev.sheaf.schema.Type;
import dev.sheaf.spi.ColumnChange;
import dev.sheaf.spi.TableName;
import dev.sheaf.sql.Alterations;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.Ddl;
import dev.sheaf.sql.Dialect;
import dev.sheaf.sql.JdbcValues;
import dev.sheaf.sql.Table;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** SQLite's SQL. Names are the same in any ASCII case, and there are no schemas. */
final class SqliteDialect implements Dialect {
  static final String MAIN = "main";

  @Override
  public String sqlType(Type type) {
    return switch (type.kind()) {
      case EMPTY, TEXT -> "TEXT";
      case DECIMAL -> "DECIMAL(%d,%d)".formatted(type.precision(), type.scale());
      case BINARY -> "BLOB";
      // Without the second word, the document 1.10 would be stored as a number.
      case JSON -> "JSON TEXT";
      case BOOLEAN, INTEGER, DOUBLE, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> type.kind().name();
    };
  }

  /** The type that a declaration stands for, by its name or else its affinity; EMPTY if none. */
  static Type declared(String sqlType) {
    String name = sqlType.toLowerCase(Locale.ROOT);
    if (name.equals("json text")) {
      return Type.JSON;
    } else if (Type.isName(name)) {
      return Type.parse(name);
    } else if (name.contains("int")) {
      return Type.INTEGER;
    } else if (name.matches(".*(char|clob|text).*")) {
      return Type.TEXT;
    } else if (name.contains("blob")) {
      return Type.BINARY;
    }
    return name.matches(".*(real|floa|doub).*") ? Type.DOUBLE : Type.EMPTY;
  }

  /** The same for a result's column. The driver gives the name and the sizes apart. */
  static Type declared(ResultSetMetaData result, int column) throws SQLException {
    Type type = declared(result.getColumnTypeName(column));
    return type.kind() == Type.Kind.DECIMAL
        ? declared("decimal(%d,%d)".formatted(result.getPrecision(column), result.getScale(column)))
        : type;
  }

  @Override
  public String cast(String value, Type type) {
    String timestamp =
        "CASE length(%1$s) WHEN 10 THEN %1$s || ' 00:00:00' ELSE replace(%1$s, '+00:00', '') END";
    String expression =
        switch (type.kind()) {
          case EMPTY, TEXT -> "CAST(%s AS TEXT)";
          case INTEGER -> "CAST(%s AS INTEGER)";
          case DECIMAL -> "CAST(%s AS NUMERIC)";
          case DATE -> "substr(%s, 1, 10)";
          case TIMESTAMP -> timestamp;
          case TIMESTAMPTZ ->
              "CASE WHEN %1$s GLOB '*:*[-+Z]*' THEN %1$s ELSE " + timestamp + " || '+00:00' END";
          case BOOLEAN, DOUBLE, TIME, BINARY, UUID, JSON -> "%s";
        };
    return expression.formatted(value);
  }

  @Override
  public String changes(String value, CatalogColumn column, Type type) {
    return switch (type.kind()) {
      case DECIMAL -> "NOT (%s)".formatted(fits(value, type));
      case DOUBLE -> "(typeof(%1$s) = 'integer' AND CAST(%1$s AS REAL) <> +%1$s)".formatted(value);
      default ->
          cast(cast(value, type), column.type())
              + " <> "
              + cast(value, column.type())
              + (type.isExactNumber()
                  ? " OR typeof(%1$s) IN ('text', 'blob')".formatted(value)
                  : "");
    };
  }

  /** A condition that a number has no more digits than a decimal. */
  static String fits(String value, Type decimal) {
    return "round(%1$s, %2$d) = %1$s AND abs(%1$s + 0.0) < 1e%3$d"
        .formatted(value, decimal.scale(), decimal.precision() - decimal.scale());
  }

  @Override
  public JdbcValues.Getter getter(ResultSetMetaData result, int column, Type type)
      throws SQLException {
    Type known = type.kind() == Type.Kind.EMPTY ? declared(result, column) : type;
    return row -> SqliteValues.typed(row.getObject(column), known);
  }

  @Override
  public String indexed(Db db, String relation, List<Column> columns, int keys)
      throws SQLException {
    String name = Db.temporaryName();
    db.execute("CREATE TEMPORARY TABLE " + name + new Ddl(this).definition(columns));
    db.execute("INSERT INTO %s SELECT %s FROM %s".formatted(name, Db.names(columns), relation));
    db.execute(
        "CREATE INDEX temp.%1$s_key ON %1$s (%2$s)"
            .formatted(name, Db.names(columns.subList(0, keys))));
    return name;
  }

  @Override
  public String retype(String table, ColumnChange.Retype retype) {
    return "-- %s is made anew, with %s %s"
        .formatted(table, Db.quote(retype.name()), sqlType(retype.to()));
  }

  @Override
  public String micros(String instant) {
    return "unixepoch(substr(%1$s, 1, 19)) * 1000000 + CAST(round(('0' || substr(%1$s, 20)) * 1e6) AS INTEGER)"
        .formatted(instant);
  }

  @Override
  public String byCodePoint(String text) {
    return text + " COLLATE BINARY";
  }

  @Override
  public void useUtc(Db db) {}

  @Override
  public Table resolve(Db db, TableName name) throws SQLException {
    if (!name.schema().isEmpty() && !name.schema().equalsIgnoreCase(MAIN)) {
      throw SheafException.usage(name + ": SQLite has no schemas", "give the table's name alone");
    }
    List<String> found =
        db.texts(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name = ? COLLATE NOCASE",
            name.name());
    return new Table(MAIN, MAIN, found.isEmpty() ? name.name() : found.getFirst());
  }

  @Override
  public Set<String> tables(Db db, Table anyInSchema) throws SQLException {
    return new HashSet<>(db.texts("SELECT name FROM sqlite_schema WHERE type = 'table'"));
  }

  @Override
  public List<String> schemasWith(Db db, String table) throws SQLException {
    return db.any("sqlite_schema WHERE type = 'table' AND name = ?", table)
        ? List.of(MAIN)
        : List.of();
  }

  @Override
  public List<CatalogColumn> columns(Db db, Table table) throws SQLException {
    return db.list(
        "SELECT name, type, coalesce(dflt_value, ''), hidden > 0 FROM pragma_table_xinfo(?,"
            + " 'main')",
        row ->
            new CatalogColumn(
                row.getString(1),
                row.getString(2),
                storable(declared(row.getString(2))),
                row.getString(3),
                row.getBoolean(4)),
        table.name());
  }

  /** A declaration may promise more digits than SQLite keeps, or nothing at all. */
  private static Type storable(Type type) {
    int most = Sqlite.LIMITS.decimalDigits();
    if (type.kind() == Type.Kind.DECIMAL && (type.precision() == 0 || type.precision() > most)) {
      return type.precision() == 0 ? Type.DOUBLE : Type.decimal(most, Math.min(type.scale(), most));
    }
    return type.kind() == Type.Kind.EMPTY ? Type.TEXT : type;
  }

  @Override
  public List<Cascade> cascades(Db db, Table table) throws SQLException {
    String sql =
        """
        SELECT s.name, group_concat(printf('child."%w" = t."%w"', f."from",
          coalesce(f."to", (SELECT name FROM pragma_table_info(f."table") WHERE pk = f.seq + 1))), ' AND ')
        FROM sqlite_schema s, pragma_foreign_key_list(s.name) f
        WHERE s.type = 'table' AND f."table" = ? COLLATE NOCASE AND f.on_delete NOT IN ('NO ACTION', 'RESTRICT')
        GROUP BY s.name, f.id
        """;
    return db.list(
        sql, row -> new Cascade(Db.quote(row.getString(1)), row.getString(2)), table.name());
  }

  @Override
  public Alterations alterations(Db db, Table table) {
    return new SqliteAlterations(this, db, table);
  }
}

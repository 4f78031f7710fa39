package dev.sheaf.sql.postgres;

import dev.sheaf.schema.CellWriter;
import dev.sheaf.schema.Profile;
import dev.sheaf.schema.Traits;
import dev.sheaf.schema.Type;
import dev.sheaf.spi.TableName;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.SourceDialect;
import dev.sheaf.sql.Table;
import dev.sheaf.sql.TextRows;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** PostgreSQL as a source. Its connections share one exported snapshot. */
final class PostgresSource implements SourceDialect {
  /** What a view, whose size is not known, is taken to hold. */
  private static final long VIEW_BYTES = 16 << 20;

  private final Connector connector;

  PostgresSource(Connector connector) {
    this.connector = connector;
  }

  @Override
  public List<TableName> relations(Db db) throws SQLException {
    String sql =
        """
        SELECT n.nspname, c.relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
        """;
    return db.list(sql, row -> new TableName(row.getString(1), row.getString(2)));
  }

  @Override
  public List<TableName> parents(Db db, Table table) throws SQLException {
    String sql =
        """
        WITH RECURSIVE up AS (SELECT inhparent FROM pg_inherits WHERE inhrelid = CAST(? AS regclass)
          UNION SELECT i.inhparent FROM pg_inherits i JOIN up ON i.inhrelid = up.inhparent)
        SELECT n.nspname, c.relname FROM up JOIN pg_class c ON c.oid = up.inhparent JOIN pg_namespace n ON n.oid = c.relnamespace
        """;
    return db.list(sql, row -> new TableName(row.getString(1), row.getString(2)), table.sql());
  }

  @Override
  public List<SourceColumn> columns(Db db, @Nullable Table table, String relation)
      throws SQLException {
    return SourceDialect.describe(db, relation, PostgresSource::column);
  }

  private static SourceColumn column(ResultSetMetaData result, int column, String sql)
      throws SQLException {
    String name = result.getColumnLabel(column);
    String text = "CAST(" + sql + " AS text)";
    String type = result.getColumnTypeName(column);
    if (type.startsWith("_") || result.getColumnType(column) == Types.ARRAY) {
      return SourceColumn.of(
          name, Type.JSON, "CAST(to_json(" + sql + ") AS text)", "to_json(" + sql + ")");
    }
    return switch (type) {
      case "bool" -> SourceColumn.of(name, Type.BOOLEAN, text, sql);
      case "int2", "smallserial" -> SourceColumn.integer(name, 5, text, sql);
      case "int4", "serial" -> SourceColumn.integer(name, 10, text, sql);
      case "int8", "bigserial" -> SourceColumn.integer(name, 19, text, sql);
      case "numeric" ->
          numeric(name, result.getPrecision(column), result.getScale(column), text, sql);
      case "money" ->
          SourceColumn.of(
              name,
              Type.decimal(22, 3),
              "CAST(CAST(" + sql + " AS numeric) AS text)",
              "CAST(" + sql + " AS numeric)");
      // By its text, so that 1.1 stays 1.1 and does not become 1.100000023841858.
      case "float4" -> SourceColumn.of(name, Type.DOUBLE, text, text);
      case "float8" -> SourceColumn.of(name, Type.DOUBLE, text, sql);
      case "date" -> SourceColumn.of(name, Type.DATE, text, sql);
      case "time" -> SourceColumn.of(name, Type.TIME, text, sql);
      case "timestamp" -> SourceColumn.of(name, Type.TIMESTAMP, text, sql);
      case "timestamptz" -> SourceColumn.of(name, Type.TIMESTAMPTZ, text, sql);
      case "bytea" ->
          SourceColumn.of(name, Type.BINARY, "'\\x' || encode(" + sql + ", 'hex')", sql);
      case "uuid" -> SourceColumn.of(name, Type.UUID, text, sql);
      case "json", "jsonb" -> SourceColumn.of(name, Type.JSON, text, sql);
      default -> SourceColumn.of(name, Type.TEXT, text, "");
    };
  }

  /** Without sizes, or with a scale outside its precision, the values must give the digits. */
  private static SourceColumn numeric(
      String name, int precision, int scale, String text, String sql) {
    if (precision > 0 && precision <= 1000 && scale >= 0 && scale <= precision) {
      return SourceColumn.of(name, Type.decimal(precision, scale), text, sql);
    }
    return new SourceColumn(name, Profile.of(Traits.NUMBER | Traits.HUGE), true, text, sql);
  }

  /** Only closing its connection ends a COPY early and leaves the snapshot whole. */
  @Override
  public Optional<TextRows> stream(Connector snapshot, List<SourceColumn> columns, String from)
      throws SQLException {
    Db db = snapshot.connect();
    CopyOut copy;
    try {
      db.execute("SET TRANSACTION READ ONLY");
      copy =
          db.connection()
              .unwrap(PGConnection.class)
              .getCopyAPI()
              .copyOut("COPY (" + TextRows.select(columns, from) + ") TO STDOUT");
    } catch (SQLException e) {
      db.close();
      throw e;
    }
    TextRows.Line reader = new TextRows.Line(columns.size());
    return Optional.of(
        new TextRows() {
          @Override
          public boolean next(CellWriter row) throws SQLException {
            byte[] line = copy.readFromCopy();
            if (line != null) {
              reader.write(line, row);
            }
            return line != null;
          }

          @Override
          public void close() throws SQLException {
            db.close();
          }
        });
  }

  @Override
  public boolean isUnique(Db db, Table table, List<String> columns) throws SQLException {
    String sql =
        """
        SELECT array_agg(CAST(a.attname AS text)) FROM pg_index i
        JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = ANY (i.indkey[0:i.indnkeyatts - 1])
        JOIN pg_class c ON c.oid = i.indrelid AND (c.relkind = 'p' OR NOT c.relhassubclass)
        WHERE i.indrelid = CAST(? AS regclass) AND i.indisunique AND i.indisvalid AND i.indpred IS NULL AND i.indexprs IS NULL
        GROUP BY i.indexrelid
        """;
    return db.list(sql, row -> List.of((String[]) row.getArray(1).getArray()), table.sql()).stream()
        .anyMatch(columns::containsAll);
  }

  @Override
  public String literal(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  @Override
  public Optional<Connector> share(Db db) throws SQLException {
    String snapshot = db.texts("SELECT pg_export_snapshot()").getFirst();
    settle(db);
    return Optional.of(
        () -> {
          Db other = connector.connect();
          try {
            other.begin();
            other.execute(
                "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET TRANSACTION SNAPSHOT "
                    + literal(snapshot));
            settle(other);
          } catch (SQLException e) {
            other.close();
            throw e;
          }
          return other;
        });
  }

  /** Whatever the server's defaults, text is exact and the same from run to run. */
  private static void settle(Db db) throws SQLException {
    db.execute(
        "SET extra_float_digits = 3; SET IntervalStyle = postgres; SET synchronize_seqscans = off");
  }

  @Override
  public long size(Db db, Table table) throws SQLException {
    return db.list(
            "SELECT pg_relation_size(CAST(? AS regclass)), relkind FROM pg_class WHERE oid = CAST(?"
                + " AS regclass)",
            row -> "rm".contains(row.getString(2)) ? row.getLong(1) : VIEW_BYTES,
            table.sql(),
            table.sql())
        .getFirst();
  }
}

package dev.sheaf.sql.postgres;

import dev.sheaf.schema.Names;
import dev.sheaf.schema.Type;
import dev.sheaf.spi.TableName;
import dev.sheaf.sql.Alterations;
import dev.sheaf.sql.CatalogTypes;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.Dialect;
import dev.sheaf.sql.Table;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** PostgreSQL's SQL. */
final class PostgresDialect implements Dialect {
  private static final String TABLES =
      " FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind IN ('r',"
          + " 'p')";

  @Override
  public String sqlType(Type type) {
    return switch (type.kind()) {
      case EMPTY, TEXT -> "text";
      case BOOLEAN -> "boolean";
      case BINARY -> "bytea";
      case UUID -> "uuid";
      case JSON -> "json";
      case INTEGER -> "bigint";
      case DECIMAL ->
          type.precision() == 0
              ? "numeric"
              : "numeric(" + type.precision() + "," + type.scale() + ")";
      case DOUBLE -> "double precision";
      case DATE -> "date";
      case TIME -> "time without time zone";
      case TIMESTAMP -> "timestamp without time zone";
      case TIMESTAMPTZ -> "timestamp with time zone";
    };
  }

  @Override
  public String hashing() {
    return "postgresql";
  }

  @Override
  public String hash(String value, Type type, String seed) {
    return switch (type.kind()) {
      case INTEGER -> "hashint8extended(coalesce(%s, -1), %s)".formatted(value, seed);
      case TIMESTAMP ->
          "timestamp_hash_extended(coalesce(%s, '-infinity'), %s)".formatted(value, seed);
      case EMPTY, TEXT, JSON ->
          "hashtextextended(coalesce(CAST(%s AS text), '') COLLATE \"C\", %s)"
              .formatted(value, seed);
      default -> "hash_array_extended(ARRAY[%s], %s)".formatted(value, seed);
    };
  }

  @Override
  public String micros(String instant) {
    return "CAST(extract(epoch FROM " + instant + ") * 1000000 AS bigint)";
  }

  @Override
  public String byCodePoint(String text) {
    return text + " COLLATE \"C\"";
  }

  @Override
  public void useUtc(Db db) throws SQLException {
    db.execute("SET TIME ZONE 'UTC'");
  }

  @Override
  public Table resolve(Db db, TableName name) throws SQLException {
    int bytes = Postgres.LIMITS.nameBytes();
    String schema =
        name.schema().isEmpty()
            ? db.texts("SELECT coalesce(current_schema(), 'public')").getFirst()
            : Names.fit(name.schema(), bytes);
    return new Table(schema, Db.quote(schema), Names.fit(name.name(), bytes));
  }

  @Override
  public Set<String> tables(Db db, Table anyInSchema) throws SQLException {
    return new HashSet<>(
        db.texts("SELECT c.relname" + TABLES + " AND n.nspname = ?", anyInSchema.schema()));
  }

  @Override
  public List<String> schemasWith(Db db, String table) throws SQLException {
    return db.texts(
        "SELECT n.nspname"
            + TABLES
            + " AND c.relname = ? AND has_table_privilege(c.oid, 'SELECT') AND"
            + " has_schema_privilege(n.oid, 'USAGE') ORDER BY 1",
        table);
  }

  @Override
  public List<CatalogColumn> columns(Db db, Table table) throws SQLException {
    String sql =
        """
        SELECT a.attname, format_type(a.atttypid, a.atttypmod), coalesce(pg_get_expr(d.adbin, d.adrelid), ''), a.attgenerated <> ''
        FROM pg_attribute a LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
        WHERE a.attrelid = CAST(? AS regclass) AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum
        """;
    return db.list(
        sql,
        row ->
            new CatalogColumn(
                row.getString(1),
                row.getString(2),
                CatalogTypes.nearest(row.getString(2)),
                row.getString(3).contains("nextval(") ? "" : row.getString(3),
                row.getBoolean(4)),
        table.sql());
  }

  @Override
  public List<Cascade> cascades(Db db, Table table) throws SQLException {
    String sql =
        """
        SELECT CAST(CAST(f.conrelid AS regclass) AS text), string_agg(format('child.%I = t.%I', c.attname, p.attname), ' AND ')
        FROM pg_constraint f CROSS JOIN unnest(f.conkey, f.confkey) AS k(child, parent)
        JOIN pg_attribute c ON c.attrelid = f.conrelid AND c.attnum = k.child
        JOIN pg_attribute p ON p.attrelid = f.confrelid AND p.attnum = k.parent
        WHERE f.confrelid = CAST(? AS regclass) AND f.confdeltype IN ('c', 'n', 'd') GROUP BY f.oid, f.conrelid
        """;
    return db.list(sql, row -> new Cascade(row.getString(1), row.getString(2)), table.sql());
  }

  @Override
  public Alterations alterations(Db db, Table table) {
    return new PostgresAlterations(this, db);
  }
}

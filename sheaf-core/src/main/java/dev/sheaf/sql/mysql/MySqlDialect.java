package dev.sheaf.sql.mysql;

import dev.sheaf.schema.Column;
import dev.sheaf.schema.Names;
import dev.sheaf.schema.Type;
import dev.sheaf.spi.ColumnChange;
import dev.sheaf.spi.TableName;
import dev.sheaf.sql.Alterations;
import dev.sheaf.sql.CatalogTypes;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.Ddl;
import dev.sheaf.sql.Dialect;
import dev.sheaf.sql.IsoText;
import dev.sheaf.sql.JdbcValues;
import dev.sheaf.sql.Table;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The SQL that MySQL and MariaDB share. A column's comment names any type that they lack: their
 * TIMESTAMP ends in 2038, and MySQL's JSON respells numbers.
 */
final class MySqlDialect implements Dialect {
  /** The start of a comment that names a type. */
  static final String MARK = "(?:boolean|UTC|UUID|JSON)(?:; |(?='|$))";

  /** The characters that fit an index. */
  private static final int KEY_CHARS = 700;

  private static final int KEY_PARTS = 16;

  /** Compares by code point, and counts trailing spaces. */
  private volatile String collation = "utf8mb4_nopad_bin";

  private volatile List<String> serverModes = List.of();

  /** Takes note of the server that a connection has reached. */
  Db learn(MySqlDb db) {
    collation = db.isMariaDb ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin";
    serverModes = db.modes;
    return db;
  }

  boolean serverHas(String mode) {
    return serverModes.contains(mode);
  }

  @Override
  public String sqlType(Type type) {
    return storage(type) + comment(mark(type));
  }

  private static String comment(String mark) {
    return mark.isEmpty() ? "" : " COMMENT '" + mark + "'";
  }

  String storage(Type type) {
    return switch (type.kind()) {
      case EMPTY, TEXT, JSON -> "longtext COLLATE " + collation;
      case UUID -> "char(36) COLLATE " + collation;
      case BOOLEAN -> "tinyint(1)";
      case INTEGER -> "bigint";
      case DECIMAL ->
          type.precision() == 0
              ? "decimal(65,30)"
              : "decimal(%d,%d)".formatted(type.precision(), type.scale());
      case DOUBLE -> "double";
      case DATE -> "date";
      case TIME -> "time(6)";
      case TIMESTAMP, TIMESTAMPTZ -> "datetime(6)";
      case BINARY -> "longblob";
    };
  }

  static String mark(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> "boolean";
      case TIMESTAMPTZ -> "UTC";
      case UUID, JSON -> type.kind().name();
      default -> "";
    };
  }

  @Override
  public String cast(String value, Type type) {
    return switch (type.kind()) {
      case EMPTY, TEXT, JSON, UUID -> byCodePoint(value);
      case BOOLEAN, INTEGER -> "CAST(" + value + " AS SIGNED)";
      case BINARY -> "CONVERT(" + value + " USING binary)";
      case DECIMAL, DOUBLE, DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
          "CAST(%s AS %s)".formatted(value, storage(type));
    };
  }

  @Override
  public String changes(String value, CatalogColumn column, Type type) {
    String before = column.type().isHeldAsText() ? cast(value, column.type()) : value;
    return "NOT (%s <=> %s)".formatted(cast(cast(value, type), column.type()), before);
  }

  @Override
  public JdbcValues.Getter getter(ResultSetMetaData result, int column, Type type)
      throws SQLException {
    String name = result.getColumnTypeName(column);
    Type known =
        type.kind() != Type.Kind.EMPTY
            ? type
            : name.equals("TIMESTAMP")
                ? Type.TIMESTAMPTZ
                : name.equals("DATETIME") || name.equals("DATE") || name.equals("TIME")
                    ? Type.parse(name)
                    : type;
    // From the server's text, since the driver takes zero dates as NULL and goes by the host's
    // zone.
    return switch (known.kind()) {
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
          row -> {
            String text = row.getString(column);
            return text == null
                ? null
                : IsoText.parse(known.equals(Type.TIMESTAMPTZ) ? text + "Z" : text, known);
          };
      case BOOLEAN -> row -> row.getObject(column) == null ? null : row.getBoolean(column);
      default -> JdbcValues.getter(result, column);
    };
  }

  @Override
  public String retype(String table, ColumnChange.Retype retype) {
    return "ALTER TABLE %s MODIFY COLUMN %s %s"
        .formatted(table, Db.quote(retype.name()), sqlType(retype.to()));
  }

  @Override
  public String descending(String value) {
    return value + " DESC";
  }

  @Override
  public String delete(String table, String condition) {
    return "DELETE t FROM %s t WHERE %s".formatted(table, condition);
  }

  @Override
  public String update(String table, String assignments, String other, String condition) {
    return "UPDATE %s t, %s m SET %s WHERE %s".formatted(table, other, assignments, condition);
  }

  /** The index is part of the definition, because CREATE INDEX would commit. */
  @Override
  public String indexed(Db db, String relation, List<Column> columns, int keys)
      throws SQLException {
    List<Column> key = columns.subList(0, Math.min(keys, KEY_PARTS));
    long texts = key.stream().filter(column -> isLong(column.type())).count();
    long chars = (KEY_CHARS - 36 * (key.size() - texts)) / Math.max(1, texts);
    String parts =
        key.stream()
            .map(
                column ->
                    Db.quote(column.name()) + (isLong(column.type()) ? "(" + chars + ")" : ""))
            .collect(Collectors.joining(", "));
    String name = Db.temporaryName();
    String definition = new Ddl(this).definition(columns);
    db.execute(
        "CREATE TEMPORARY TABLE %s%s, KEY (%s)) ROW_FORMAT = DYNAMIC"
            .formatted(name, definition.substring(0, definition.length() - 1), parts));
    db.execute("INSERT INTO %s SELECT %s FROM %s r".formatted(name, Db.names(columns), relation));
    return name;
  }

  /** True if an index can take only the start of a value. */
  static boolean isLong(Type type) {
    return type.isHeldAsText() && type.kind() != Type.Kind.UUID;
  }

  @Override
  public String micros(String instant) {
    return "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', " + instant + ")";
  }

  @Override
  public String byCodePoint(String text) {
    return "CONVERT(%s USING utf8mb4) COLLATE %s".formatted(text, collation);
  }

  /** Every session starts so. */
  @Override
  public void useUtc(Db db) {}

  @Override
  public Table resolve(Db db, TableName name) throws SQLException {
    int bytes = MySql.LIMITS.nameBytes();
    String schema =
        name.schema().isEmpty()
            ? db.texts("SELECT database()").getFirst()
            : Names.fit(name.schema(), bytes);
    String table = Names.fit(name.name(), bytes);
    if (db.number("SELECT @@lower_case_table_names") != 0) {
      schema = schema.toLowerCase(Locale.ROOT);
      table = table.toLowerCase(Locale.ROOT);
    }
    return new Table(schema, Db.quote(schema), table);
  }

  List<String> catalog(Db db, String view, String column, String condition, String... parameters)
      throws SQLException {
    return db.texts(
        "SELECT %s FROM information_schema.%s WHERE %s ORDER BY 1"
            .formatted(column, view, condition),
        parameters);
  }

  @Override
  public Set<String> tables(Db db, Table anyInSchema) throws SQLException {
    return new HashSet<>(
        catalog(
            db,
            "tables",
            "table_name",
            "table_schema = ? AND table_type <> 'VIEW'",
            anyInSchema.schema()));
  }

  /** Only the URL's database: the server's others may be anybody's. */
  @Override
  public List<String> schemasWith(Db db, String table) throws SQLException {
    return catalog(
        db, "tables", "table_schema", "table_schema = database() AND table_name = ?", table);
  }

  @Override
  public List<CatalogColumn> columns(Db db, Table table) throws SQLException {
    String sql =
        """
        SELECT column_name, column_type, collation_name, column_comment, column_default, extra, data_type
        FROM information_schema.columns WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position
        """;
    return db.list(
        sql,
        row -> {
          String storage = row.getString(2).replace("bigint(20)", "bigint");
          String comment = Objects.requireNonNullElse(row.getString(4), "");
          String extra = Objects.requireNonNullElse(row.getString(6), "");
          Type type = nearest(row.getString(7), storage, comment.split("; ", 2)[0]);
          String declared =
              storage
                  + (row.getString(3) == null ? "" : " COLLATE " + row.getString(3))
                  + (comment.startsWith(mark(type)) ? comment(mark(type)) : "");
          String fallback = Objects.requireNonNullElse(row.getString(5), "NULL");
          // MariaDB gives an expression, and MySQL a bare value.
          boolean bare = !((MySqlDb) db).isMariaDb && !extra.contains("DEFAULT_GENERATED");
          return new CatalogColumn(
              row.getString(1),
              declared,
              type,
              fallback.equals("NULL") ? "" : bare ? MySqlSource.hex(fallback) : fallback,
              extra.matches(".*((VIRTUAL|STORED) GENERATED|auto_increment INVISIBLE).*"));
        },
        table.schema(),
        table.name());
  }

  private static Type nearest(String base, String storage, String mark) {
    return switch (base) {
      case "tinyint" -> storage.equals("tinyint(1)") ? Type.BOOLEAN : Type.INTEGER;
      case "smallint", "mediumint", "int", "year" -> Type.INTEGER;
      case "bigint" -> storage.contains("unsigned") ? Type.decimal(20, 0) : Type.INTEGER;
      case "decimal" -> Type.parse(storage.split(" ", 2)[0]);
      case "datetime" -> mark.equals("UTC") ? Type.TIMESTAMPTZ : Type.TIMESTAMP;
      case "timestamp" -> Type.TIMESTAMPTZ;
      case "binary", "varbinary", "tinyblob", "mediumblob", "longblob" -> Type.BINARY;
      case "char" -> mark.equals("UUID") ? Type.UUID : Type.TEXT;
      case "longtext" -> mark.equals("JSON") ? Type.JSON : Type.TEXT;
      default -> CatalogTypes.nearest(base);
    };
  }

  @Override
  public List<Cascade> cascades(Db db, Table table) throws SQLException {
    String sql =
        """
        SELECT k.table_schema, k.table_name, group_concat(concat('child."', replace(k.column_name, '"', '""'),
          '" = t."', replace(k.referenced_column_name, '"', '""'), '"') SEPARATOR ' AND ')
        FROM information_schema.key_column_usage k JOIN information_schema.referential_constraints r
          ON r.constraint_schema = k.constraint_schema AND r.constraint_name = k.constraint_name AND r.table_name = k.table_name
        WHERE k.referenced_table_schema = ? AND k.referenced_table_name = ? AND r.delete_rule NOT IN ('RESTRICT', 'NO ACTION')
        GROUP BY k.table_schema, k.table_name, k.constraint_name
        """;
    return db.list(
        sql,
        row ->
            new Cascade(
                Db.quote(row.getString(1)) + "." + Db.quote(row.getString(2)), row.getString(3)),
        table.schema(),
        table.name());
  }

  @Override
  public Alterations alterations(Db db, Table table) {
    return new MySqlAlterations(this, db, table);
  }
}

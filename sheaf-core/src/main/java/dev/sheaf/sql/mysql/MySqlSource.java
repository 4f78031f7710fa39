package dev.sheaf.sql.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.schema.Profile;
import dev.sheaf.schema.Traits;
import dev.sheaf.schema.Type;
import dev.sheaf.spi.TableName;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.Dialect.CatalogColumn;
import dev.sheaf.sql.SourceDialect;
import dev.sheaf.sql.Table;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MySQL or MariaDB as a source. A snapshot cannot be shared, so one connection reads all. */
final class MySqlSource implements SourceDialect {
  private final MySqlDialect dialect;

  MySqlSource(MySqlDialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public List<TableName> relations(Db db) throws SQLException {
    String sql =
        """
        SELECT table_schema, table_name FROM information_schema.tables WHERE table_type <> 'SEQUENCE'
          AND (table_schema = database() OR table_schema NOT IN ('information_schema', 'performance_schema', 'mysql', 'sys'))
        """;
    return db.list(sql, row -> new TableName(row.getString(1), row.getString(2)));
  }

  @Override
  public List<SourceColumn> columns(Db db, @Nullable Table table, String relation)
      throws SQLException {
    // A glob may match the target. Going back frees its definition, which the run may have to
    // change.
    db.execute("SAVEPOINT describing");
    Map<String, Type> marked = new HashMap<>();
    for (CatalogColumn column :
        table == null ? List.<CatalogColumn>of() : dialect.columns(db, table)) {
      if (column.sqlType().contains(" COMMENT ")) {
        marked.put(column.name(), column.type());
      }
    }
    List<SourceColumn> columns =
        SourceDialect.describe(
            db,
            relation,
            (result, column, sql) -> {
              String name = result.getColumnLabel(column);
              Type type = marked.get(name);
              return type == null ? column(result, column, name, sql) : plain(name, type, sql);
            });
    db.execute("ROLLBACK TO SAVEPOINT describing");
    return columns;
  }

  private static SourceColumn column(ResultSetMetaData result, int column, String name, String sql)
      throws SQLException {
    String type = result.getColumnTypeName(column).toUpperCase(Locale.ROOT);
    int precision = result.getPrecision(column);
    // Adding zero drops the padding of ZEROFILL, and makes a number of bits.
    String number = "(" + sql + " + 0)";
    String digits = text(number, Type.INTEGER);
    if (type.equals("BIGINT UNSIGNED") || (type.equals("BIT") && precision == 64)) {
      return plain(name, Type.decimal(20, 0), number);
    }
    return switch (type.replace(" UNSIGNED", "")) {
      case "BOOLEAN", "TINYINT", "SMALLINT", "YEAR" ->
          SourceColumn.integer(name, 5, digits, number);
      case "MEDIUMINT", "INT", "INTEGER" -> SourceColumn.integer(name, 10, digits, number);
      case "BIGINT" -> SourceColumn.integer(name, 19, digits, number);
      case "BIT" ->
          precision == 1
              ? plain(name, Type.BOOLEAN, number)
              : SourceColumn.integer(name, 19, digits, number);
      case "DECIMAL" ->
          plain(
              name,
              Type.decimal(Math.max(precision, result.getScale(column)), result.getScale(column)),
              number);
      case "FLOAT" -> plain(name, Type.DOUBLE, shortest(sql));
      case "DOUBLE" -> plain(name, Type.DOUBLE, "CAST(" + sql + " AS DOUBLE)");
      case "DATE" -> plain(name, Type.DATE, sql);
      case "DATETIME" -> plain(name, Type.TIMESTAMP, sql);
      case "TIMESTAMP" -> plain(name, Type.TIMESTAMPTZ, sql);
      // It is also a length of time, up to 838 hours either way. Such values make it text.
      case "TIME" ->
          new SourceColumn(name, Profile.of(Traits.TIME), true, text(sql, Type.TIME), "");
      case "JSON" -> plain(name, Type.JSON, sql);
      case "UUID" -> plain(name, Type.UUID, sql);
      case "BINARY", "VARBINARY", "TINYBLOB", "BLOB", "MEDIUMBLOB", "LONGBLOB" ->
          plain(name, Type.BINARY, sql);
      case "GEOMETRY",
          "POINT",
          "LINESTRING",
          "POLYGON",
          "MULTIPOINT",
          "MULTILINESTRING",
          "MULTIPOLYGON",
          "GEOMETRYCOLLECTION" ->
          plain(name, Type.TEXT, "ST_AsText(" + sql + ")");
      case "NULL" -> SourceColumn.of(name, Type.EMPTY, text(sql, Type.TEXT), sql);
      default -> SourceColumn.of(name, Type.TEXT, text(sql, Type.TEXT), "");
    };
  }

  private static SourceColumn plain(String name, Type type, String value) {
    return SourceColumn.of(name, type, text(value, type), value);
  }

  /** The double with the fewest digits that is the same FLOAT. The server prints only six. */
  private static String shortest(String sql) {
    String wide = "CAST(" + sql + " AS DOUBLE)";
    StringBuilder choice = new StringBuilder("CASE WHEN %s = 0 THEN 0e0".formatted(sql));
    for (int digits = 6; digits <= 9; digits++) {
      String rounded =
          "CAST(concat(round(%1$s / pow(10, %2$s)), 'e', %2$s) AS DOUBLE)"
              .formatted(wide, "floor(log10(abs(%s))) - %d".formatted(wide, digits - 1));
      choice.append(" WHEN CAST(%1$s AS FLOAT) = %2$s THEN %1$s".formatted(rounded, wide));
    }
    return choice + " ELSE " + wide + " END";
  }

  /** An expression for a value of a type as text in Sheaf's grammar. */
  static String text(String value, Type type) {
    String text = "CONVERT(" + value + " USING utf8mb4)";
    return switch (type.kind()) {
      case BOOLEAN ->
          "CASE %s WHEN '0' THEN 'false' WHEN '1' THEN 'true' ELSE %s END".formatted(text, text);
      case TIMESTAMPTZ -> "concat(" + text + ", '+00:00')";
      // A result beyond the largest packet would be NULL. These words reject the row.
      case BINARY ->
          "CASE WHEN %1$s IS NOT NULL THEN coalesce(concat(%2$s, lower(CONVERT(hex(%1$s) USING utf8mb4))), 'larger than max_allowed_packet') END"
              .formatted(value, hex("\\x"));
      default -> text;
    };
  }

  /** Zero dates, and those like 2019-06-00 or 2019-02-31. */
  @Override
  public String uncastable(SourceColumn column) {
    return column.declared().has(Traits.DATE | Traits.TIMESTAMP | Traits.INSTANT)
        ? "%1$s IS NOT NULL AND coalesce(day(%1$s) BETWEEN 1 AND day(last_day(%1$s)), 0) = 0"
            .formatted(column.castable())
        : "";
  }

  @Override
  public boolean isUnique(Db db, Table table, List<String> columns) throws SQLException {
    return SourceDialect.anyIndexWithin(
        db,
        "SELECT index_name, column_name FROM information_schema.statistics WHERE table_schema = ?"
            + " AND table_name = ? AND non_unique = 0",
        columns,
        table.schema(),
        table.name());
  }

  @Override
  public String literal(String text) {
    return text.contains("\\") ? hex(text) : SourceDialect.super.literal(text);
  }

  /** The session is in UTC, and MariaDB reads no offsets. */
  @Override
  public String literal(String text, SourceColumn column) {
    return literal(column.declared().has(Traits.INSTANT) ? text.replace("+00:00", "") : text);
  }

  /** A literal that reads the same whatever a backslash means. */
  static String hex(String text) {
    return "_utf8mb4 X'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'";
  }

  /** Sheaf's sessions read double quotes as names. Unless the server does, the user means text. */
  @Override
  public String userQuery(String sql) {
    if (dialect.serverHas("ANSI_QUOTES")) {
      return sql;
    }
    String plain = dialect.serverHas("NO_BACKSLASH_ESCAPES") ? "[^%1$s]++" : "[^%1$s\\\\]++|\\\\.";
    String quoted = "%1$s((?:" + plain + "|%1$s%1$s)*+)%1$s";
    Pattern tokens =
        Pattern.compile(
            String.join(
                "|",
                quoted.formatted("\""),
                quoted.formatted("'"),
                "`[^`]*`",
                "(?:#|--\\s)[^\\n]*",
                "/\\*(?!M?!).*?\\*/"),
            Pattern.DOTALL);
    Pattern inner =
        Pattern.compile(
            dialect.serverHas("NO_BACKSLASH_ESCAPES") ? "\"\"|'" : "\\\\.|\"\"|'", Pattern.DOTALL);
    return tokens
        .matcher(sql)
        .replaceAll(
            token ->
                Matcher.quoteReplacement(
                    token.group(1) == null
                        ? token.group()
                        : "'"
                            + inner
                                .matcher(token.group(1))
                                .replaceAll(part -> requote(part.group()))
                            + "'"));
  }

  private static String requote(String part) {
    return part.equals("'") ? "''" : part.equals("\"\"") ? "\"" : Matcher.quoteReplacement(part);
  }
}

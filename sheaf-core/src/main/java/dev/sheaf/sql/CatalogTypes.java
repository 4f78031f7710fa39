package dev.sheaf.sql;

import dev.sheaf.schema.Type;
import java.util.Locale;

/** The nearest of Sheaf's types to one that a catalog names. */
public final class CatalogTypes {
  private CatalogTypes() {}

  public static Type nearest(String sqlType) {
    String name = sqlType.toLowerCase(Locale.ROOT);
    int bracket = name.indexOf('(');
    String base =
        bracket < 0 ? name : name.substring(0, bracket) + name.substring(name.lastIndexOf(')') + 1);
    return switch (base) {
      case "boolean" -> Type.BOOLEAN;
      case "tinyint", "smallint", "integer", "bigint", "utinyint", "usmallint", "uinteger" ->
          Type.INTEGER;
      case "ubigint", "hugeint" -> Type.decimal(Type.WIDE_DIGITS, 0);
      case "decimal", "numeric" -> Type.isName(name) ? Type.parse(name) : Type.TEXT;
      case "real", "float", "double", "double precision" -> Type.DOUBLE;
      case "date" -> Type.DATE;
      case "time", "time without time zone" -> Type.TIME;
      case "timestamp", "timestamp without time zone", "timestamp_s", "timestamp_ms" ->
          Type.TIMESTAMP;
      case "timestamp with time zone" -> Type.TIMESTAMPTZ;
      case "blob", "bytea" -> Type.BINARY;
      case "uuid" -> Type.UUID;
      case "json", "jsonb" -> Type.JSON;
      default -> Type.TEXT;
    };
  }
}

package dev.sheaf.sql;

import dev.sheaf.schema.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a result's rows as {@link dev.sheaf.schema.Values} objects, untouched by the host's zone.
 */
public final class JdbcValues {
  /** Reads one column of the current row. */
  public interface Getter {
    @Nullable Object get(ResultSet row) throws SQLException;
  }

  final List<String> names = new ArrayList<>();
  private final List<Getter> getters = new ArrayList<>();

  /** The types are those of the columns, or none if only the result tells them. */
  JdbcValues(ResultSetMetaData columns, Dialect dialect, List<Type> types) throws SQLException {
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      names.add(columns.getColumnLabel(i));
      getters.add(dialect.getter(columns, i, types.isEmpty() ? Type.EMPTY : types.get(i - 1)));
    }
  }

  /** Goes by the type that the driver reports. */
  public static Getter getter(ResultSetMetaData columns, int column) throws SQLException {
    int type =
        switch (columns.getColumnTypeName(column)) {
          case "timestamptz" -> Types.TIMESTAMP_WITH_TIMEZONE;
          case "timetz" -> Types.VARCHAR;
          default -> columns.getColumnType(column);
        };
    return row -> read(row, column, type);
  }

  List<@Nullable Object> read(ResultSet row) throws SQLException {
    List<@Nullable Object> values = new ArrayList<>(getters.size());
    for (Getter getter : getters) {
      values.add(getter.get(row));
    }
    return values;
  }

  private static @Nullable Object read(ResultSet row, int column, int type) throws SQLException {
    Object value =
        switch (type) {
          case Types.DATE -> row.getObject(column, LocalDate.class);
          case Types.TIME -> row.getObject(column, LocalTime.class);
          case Types.TIMESTAMP -> row.getObject(column, LocalDateTime.class);
          case Types.TIMESTAMP_WITH_TIMEZONE -> row.getObject(column, OffsetDateTime.class);
          default -> row.getObject(column);
        };
    if (value instanceof Blob blob) {
      return blob.getBytes(1, (int) blob.length());
    } else if (value instanceof OffsetDateTime time) {
      return time.toInstant();
    } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    } else if (value instanceof BigInteger number) {
      return new BigDecimal(number);
    }
    boolean known =
        value == null
            || value instanceof Number
            || value instanceof Boolean
            || value instanceof byte[]
            || value instanceof String
            || value instanceof Temporal;
    return known ? value : row.getString(column);
  }
}

package dev.sheaf.sql;

import dev.sheaf.schema.Batch;
import dev.sheaf.schema.Bytes;
import dev.sheaf.schema.Column;
import dev.sheaf.schema.Type;
import dev.sheaf.schema.Vector;
import dev.sheaf.spi.Rows;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Adds rows with prepared statements of many rows each. Belongs to one thread. */
public final class Inserts implements AutoCloseable {
  /** Gives the parameter for a value that is neither NULL nor constant. */
  public interface Binder {
    Object parameter(Vector vector, Type type, int row);
  }

  private static final int MOST_VALUES = 2000;

  /** Keeps a statement well within a server's largest packet. */
  private static final int MOST_CHARS = 256 << 10;

  private final Db db;
  private final String table;
  private final List<Column> columns;
  private final List<@Nullable Object> values = new ArrayList<>();
  private long chars;
  private @Nullable PreparedStatement statement;
  private int parameters;

  private Inserts(Db db, String table, List<Column> columns) {
    this.db = db;
    this.table = table;
    this.columns = columns;
  }

  public static void run(Db db, String table, Rows rows, Binder binder, BooleanSupplier abandoned)
      throws SQLException {
    try (Rows.Cursor cursor = rows.cursor();
        Inserts inserts = new Inserts(db, table, rows.columns())) {
      for (Batch batch = cursor.next();
          batch != null && !abandoned.getAsBoolean();
          batch = cursor.next()) {
        inserts.add(batch, binder);
      }
      inserts.flush();
    }
  }

  /** The bytes of a binary value, which a batch holds as text. */
  public static byte[] binary(Vector.Texts texts, int row) {
    return HexFormat.of()
        .parseHex(Bytes.string(texts.data(), texts.starts()[row] + 2, texts.ends()[row]));
  }

  private void add(Batch batch, Binder binder) throws SQLException {
    Vector[] vectors = batch.columns().toArray(Vector[]::new);
    @Nullable Object[] constants = new Object[vectors.length];
    for (int column = 0; column < vectors.length; column++) {
      if (vectors[column] instanceof Vector.Constant constant && !constant.isNull(0)) {
        constants[column] = binder.parameter(constant.value(), columns.get(column).type(), 0);
      }
    }
    for (int row = 0; row < batch.rows(); row++) {
      for (int column = 0; column < vectors.length; column++) {
        Object value =
            constants[column] != null || vectors[column].isNull(row)
                ? constants[column]
                : binder.parameter(vectors[column], columns.get(column).type(), row);
        chars +=
            value instanceof String text
                ? text.length()
                : value instanceof byte[] bytes ? bytes.length : 0;
        values.add(value);
      }
      if (values.size() >= MOST_VALUES || chars >= MOST_CHARS) {
        flush();
      }
    }
  }

  private void flush() throws SQLException {
    if (values.isEmpty()) {
      return;
    }
    if (statement == null || parameters != values.size()) {
      close();
      parameters = values.size();
      String row = "(?" + ",?".repeat(columns.size() - 1) + ")";
      statement =
          db.connection()
              .prepareStatement(
                  "INSERT INTO %s (%s) VALUES %s"
                      .formatted(
                          table,
                          Db.names(columns),
                          String.join(",", Collections.nCopies(parameters / columns.size(), row))));
    }
    for (int i = 0; i < parameters; i++) {
      statement.setObject(i + 1, values.get(i));
    }
    statement.executeUpdate();
    db.check(statement);
    values.clear();
    chars = 0;
  }

  @Override
  public void close() throws SQLException {
    if (statement != null) {
      statement.close();
    }
  }
}

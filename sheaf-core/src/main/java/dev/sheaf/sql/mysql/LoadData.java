package dev.sheaf.sql.mysql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.sheaf.schema.Batch;
import dev.sheaf.schema.Column;
import dev.sheaf.schema.Type;
import dev.sheaf.schema.Values;
import dev.sheaf.schema.Vector;
import dev.sheaf.spi.Rows;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.Inserts;
import dev.sheaf.sql.IsoText;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Rows as the stream that LOAD DATA LOCAL reads. The driver's thread pulls it, batch by batch. */
final class LoadData extends InputStream {
  /** More than any value but text takes. */
  private static final int VALUE_BYTES = 96;

  private final Rows.Cursor cursor;
  private final BooleanSupplier abandoned;
  private final Type[] types;
  private final byte[] digits = new byte[20];
  private ByteBuffer out = ByteBuffer.allocate(16 << 10).flip();
  private long rows;

  /** Kept from the driver, which would be left in the middle of a packet. */
  private @Nullable RuntimeException failure;

  private LoadData(Rows.Cursor cursor, List<Column> columns, BooleanSupplier abandoned) {
    this.cursor = cursor;
    this.abandoned = abandoned;
    types = columns.stream().map(Column::type).toArray(Type[]::new);
  }

  /** Adds rows to a table, with INSERT if the server or the URL forbids LOAD DATA LOCAL. */
  static void run(Db db, String table, Rows rows, BooleanSupplier abandoned) throws SQLException {
    if (!((MySqlDb) db).loadsData) {
      Inserts.run(db, table, rows, LoadData::parameter, abandoned);
      return;
    }
    try (Rows.Cursor cursor = rows.cursor();
        Statement statement = db.connection().createStatement()) {
      LoadData stream = new LoadData(cursor, rows.columns(), abandoned);
      // Given a stream, the driver sends that and opens no file. Without one, it sends only a file
      // that the statement names, and no other statement of Sheaf's names any.
      statement.unwrap(org.mariadb.jdbc.Statement.class).setLocalInfileInputStream(stream);
      statement.setEscapeProcessing(false);
      long stored =
          statement.executeLargeUpdate(
              "LOAD DATA LOCAL INFILE '' INTO TABLE %s CHARACTER SET binary (%s)"
                  .formatted(table, Db.names(rows.columns())));
      // LOCAL makes every error a warning.
      SQLWarning warning = statement.getWarnings();
      if (stream.failure != null) {
        throw stream.failure;
      } else if (warning != null) {
        throw MySqlDb.altered(warning);
      } else if (stored != stream.rows) {
        throw new SQLException("the server stored %d of %d rows".formatted(stored, stream.rows));
      }
    }
  }

  private static Object parameter(Vector vector, Type type, int row) {
    if (type.kind() == Type.Kind.BINARY) {
      return Inserts.binary((Vector.Texts) vector, row);
    }
    Object value = requireNonNull(Values.get(vector, type, row));
    if (value instanceof Instant instant) {
      return Values.text(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
    }
    return value instanceof Boolean ? value : Values.text(value);
  }

  @Override
  public int read() {
    return fill() ? out.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, out.remaining());
    out.get(into, offset, count);
    return count;
  }

  private boolean fill() {
    try {
      Batch batch =
          out.hasRemaining() || failure != null || abandoned.getAsBoolean() ? null : cursor.next();
      if (batch != null) {
        out.clear();
        write(batch);
        out.flip();
      }
    } catch (RuntimeException e) {
      failure = e;
    }
    return failure == null && out.hasRemaining();
  }

  private void write(Batch batch) {
    Vector[] vectors = batch.columns().toArray(Vector[]::new);
    for (int row = 0; row < batch.rows(); row++) {
      for (int column = 0; column < vectors.length; column++) {
        reserve(VALUE_BYTES);
        if (vectors[column] instanceof Vector.Constant constant) {
          write(constant.value(), types[column], 0);
        } else {
          write(vectors[column], types[column], row);
        }
        out.put((byte) (column == vectors.length - 1 ? '\n' : '\t'));
      }
    }
    rows += batch.rows();
  }

  private void reserve(int bytes) {
    if (out.remaining() < bytes) {
      out = ByteBuffer.allocate(out.position() + Math.max(bytes, out.capacity())).put(out.flip());
    }
  }

  private void write(Vector vector, Type type, int row) {
    if (vector.isNull(row)) {
      out.put((byte) '\\').put((byte) 'N');
    } else if (vector instanceof Vector.Texts texts) {
      if (type.kind() == Type.Kind.BINARY) {
        byte[] bytes = Inserts.binary(texts, row);
        escape(bytes, 0, bytes.length);
      } else {
        escape(texts.data(), texts.starts()[row], texts.ends()[row]);
      }
    } else if (vector instanceof Vector.Longs longs && type.kind() != Type.Kind.DOUBLE) {
      if (type.isExactNumber() || type.kind() == Type.Kind.BOOLEAN) {
        number(longs.values()[row], type.scale());
      } else {
        IsoText.put(out, type.kind(), longs.values()[row]);
      }
    } else {
      out.put(Values.text(requireNonNull(Values.get(vector, type, row))).getBytes(ISO_8859_1));
    }
  }

  private void number(long unscaled, int scale) {
    if (unscaled < 0) {
      out.put((byte) '-');
    }
    int count = 0;
    for (long rest = unscaled; rest != 0 || count <= scale; rest /= 10) {
      digits[count++] = (byte) ('0' + Math.abs(rest % 10));
    }
    while (count > 0) {
      if (count == scale) {
        out.put((byte) '.');
      }
      out.put(digits[--count]);
    }
  }

  private void escape(byte[] data, int start, int end) {
    reserve(2 * (end - start) + 1);
    int copied = start;
    for (int at = start; at < end; at++) {
      if (data[at] == '\\' || data[at] == '\t' || data[at] == '\n') {
        out.put(data, copied, at - copied).put((byte) '\\');
        copied = at;
      }
    }
    out.put(data, copied, end - copied);
  }
}

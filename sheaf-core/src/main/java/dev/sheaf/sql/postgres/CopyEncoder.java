package dev.sheaf.sql.postgres;

import dev.sheaf.schema.Batch;
import dev.sheaf.schema.Bytes;
import dev.sheaf.schema.Cells;
import dev.sheaf.schema.Column;
import dev.sheaf.schema.Type;
import dev.sheaf.schema.Vector;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Writes batches in the binary format of COPY. */
final class CopyEncoder {
  /** Text up to this length goes straight into the stream's buffer. */
  private static final int SHORT_TEXT = 64;

  /** PostgreSQL counts time from the year 2000. */
  private static final int EPOCH_DAYS = 10_957;

  private static final long EPOCH_MICROS = EPOCH_DAYS * 86_400_000_000L;
  private static final long[] ALL_NULL = new long[Cells.MAX_ROWS / 64];

  static {
    Arrays.fill(ALL_NULL, -1);
  }

  /** One column of the current batch, laid out so that a value costs no test of a type. */
  private static final class Field {
    final Type type;

    /** For a value of fixed size: that size, and what to take from the value. Otherwise 0. */
    final int size;

    final long epoch;
    final boolean isHex;

    /** 0 if every row has the value of row 0, and otherwise all ones. */
    int rowMask;

    long[] nulls = ALL_NULL;
    long[] low = {};
    long[] high = {};
    BigDecimal[] decimals = {};
    byte[] text = {};
    int[] starts = {};
    int[] ends = {};

    Field(Type type) {
      this.type = type;
      isHex = type.kind() == Type.Kind.BINARY || type.kind() == Type.Kind.UUID;
      size =
          switch (type.kind()) {
            case BOOLEAN -> 1;
            case DATE -> 4;
            case INTEGER, DOUBLE, TIME, TIMESTAMP, TIMESTAMPTZ -> 8;
            case DECIMAL, EMPTY, TEXT, BINARY, UUID, JSON -> 0;
          };
      epoch =
          switch (type.kind()) {
            case DATE -> EPOCH_DAYS;
            case TIMESTAMP, TIMESTAMPTZ -> EPOCH_MICROS;
            default -> 0;
          };
    }

    @SuppressWarnings("IfChainToSwitch") // A switch on types is several times slower to warm up.
    void take(Vector vector) {
      rowMask = -1;
      decimals = new BigDecimal[0];
      starts = new int[0];
      if (vector instanceof Vector.Constant constant) {
        take(constant.value());
        rowMask = 0;
      } else if (vector instanceof Vector.Longs longs) {
        nulls = longs.nulls();
        low = longs.values();
        high = low;
      } else if (vector instanceof Vector.Wides wides) {
        nulls = wides.nulls();
        low = wides.low();
        high = wides.high();
      } else if (vector instanceof Vector.Decimals values) {
        nulls = values.nulls();
        decimals = values.values();
      } else if (vector instanceof Vector.Texts texts) {
        nulls = texts.nulls();
        text = texts.data();
        starts = texts.starts();
        ends = texts.ends();
      } else {
        nulls = ALL_NULL;
      }
    }
  }

  private final CopyStream out;
  private final Field[] fields;
  private final Numerics numerics = new Numerics();

  /** The stream must have {@link #room}. */
  CopyEncoder(List<Column> columns, CopyStream out) {
    this.out = out;
    fields = columns.stream().map(column -> new Field(column.type())).toArray(Field[]::new);
  }

  /** Enough for a row, apart from its long values. */
  static int room(int columns) {
    return columns * Math.max(4 + SHORT_TEXT, Numerics.WIDE_BYTES) + Bytes.SLACK;
  }

  void write(Batch batch) throws SQLException {
    for (int column = 0; column < fields.length; column++) {
      fields[column].take(batch.columns().get(column));
    }
    for (int row = 0; row < batch.rows(); row++) {
      writeRow(row);
      out.sendIfFull();
    }
  }

  private void writeRow(int batchRow) throws SQLException {
    byte[] buffer = out.buffer;
    BigEndian.putShort(buffer, out.used, fields.length);
    int at = out.used + 2;
    for (Field field : fields) {
      int row = batchRow & field.rowMask;
      if ((field.nulls[row >>> 6] >>> row & 1) != 0) {
        BigEndian.putInt(buffer, at, -1);
        at += 4;
      } else if (field.size != 0) {
        BigEndian.putInt(buffer, at, field.size);
        BigEndian.putLong(buffer, at + 4, (field.low[row] - field.epoch) << (-8 * field.size));
        at += 4 + field.size;
      } else if (field.starts.length == 0) {
        at = writeNumber(field, row, at);
      } else {
        int start = field.starts[row];
        int length = field.ends[row] - start;
        if (length > SHORT_TEXT || field.isHex) {
          at = writeLongText(field, start, length, at);
        } else {
          BigEndian.putInt(buffer, at, length);
          System.arraycopy(field.text, start, buffer, at + 4, length);
          at += 4 + length;
        }
      }
    }
    out.used = at;
  }

  @SuppressWarnings("ReferenceEquality") // Short numbers have no high half.
  private int writeNumber(Field field, int row, int at) throws SQLException {
    if (field.decimals.length > 0) {
      byte[] whole = Numerics.field(field.decimals[row]);
      return writeAny(whole, 0, whole.length, at);
    }
    long high = field.high == field.low ? field.low[row] >> 63 : field.high[row];
    return numerics.put(out.buffer, at, high, field.low[row], field.type.scale());
  }

  private int writeLongText(Field field, int start, int length, int at) throws SQLException {
    if (!field.isHex) {
      BigEndian.putInt(out.buffer, at, length);
      return writeAny(field.text, start, length, at + 4);
    }
    String hex = Bytes.string(field.text, start, start + length);
    boolean uuid = field.type.kind() == Type.Kind.UUID;
    byte[] bytes = HexFormat.of().parseHex(uuid ? hex.replace("-", "") : hex.substring(2));
    BigEndian.putInt(out.buffer, at, bytes.length);
    return writeAny(bytes, 0, bytes.length, at + 4);
  }

  private int writeAny(byte[] bytes, int from, int length, int at) throws SQLException {
    out.used = at;
    out.put(bytes, from, length);
    return out.used;
  }
}

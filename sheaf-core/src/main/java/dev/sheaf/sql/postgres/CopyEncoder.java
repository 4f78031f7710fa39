package dev.sheaf.sql.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sheaf.schema.Batch;
import dev.sheaf.schema.Bytes;
import dev.sheaf.schema.Column;
import dev.sheaf.schema.Type;
import dev.sheaf.schema.Vector;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import org.postgresql.copy.CopyIn;

/** Writes batches in the binary format of COPY. */
final class CopyEncoder {
  private static final int SEND_BYTES = 128 << 10;

  /** More than any value but text takes. */
  private static final int VALUE_BYTES = 1 << 10;

  /** PostgreSQL counts time from the year 2000. */
  private static final int EPOCH_DAYS = 10_957;

  private static final long EPOCH_MICROS = EPOCH_DAYS * 86_400_000_000L;
  private static final int[] TENS = {1, 10, 100, 1000};

  private final CopyIn copy;
  private final Type[] types;
  private final Vector[] vectors;
  private final ByteBuffer out = ByteBuffer.allocate(SEND_BYTES + 2 * VALUE_BYTES);

  /** A numeric's digits in base 10,000, the least significant first. */
  private final short[] groups = new short[VALUE_BYTES / 2 - 8];

  CopyEncoder(List<Column> columns, CopyIn copy) {
    this.copy = copy;
    types = columns.stream().map(Column::type).toArray(Type[]::new);
    vectors = new Vector[types.length];
    out.put("PGCOPY\n\377\r\n\0".getBytes(ISO_8859_1)).putInt(0).putInt(0);
  }

  void write(Batch batch) throws SQLException {
    batch.columns().toArray(vectors);
    for (int row = 0; row < batch.rows(); row++) {
      out.putShort((short) vectors.length);
      for (int column = 0; column < vectors.length; column++) {
        if (vectors[column] instanceof Vector.Constant constant) {
          write(constant.value(), types[column], 0);
        } else {
          write(vectors[column], types[column], row);
        }
        if (out.position() >= SEND_BYTES) {
          send();
        }
      }
    }
  }

  @SuppressWarnings("IfChainToSwitch") // A switch on types is several times slower to warm up.
  private void write(Vector vector, Type type, int row) throws SQLException {
    if (vector instanceof Vector.Longs longs && !longs.isNull(row)) {
      writeLong(longs.values()[row], type);
    } else if (vector instanceof Vector.Texts texts && !texts.isNull(row)) {
      int start = texts.starts()[row];
      if (type.kind() == Type.Kind.BINARY || type.kind() == Type.Kind.UUID) {
        String hex = Bytes.string(texts.data(), start, texts.ends()[row]);
        byte[] bytes =
            HexFormat.of()
                .parseHex(type.kind() == Type.Kind.UUID ? hex.replace("-", "") : hex.substring(2));
        writeText(bytes, 0, bytes.length);
      } else {
        writeText(texts.data(), start, texts.ends()[row] - start);
      }
    } else if (vector instanceof Vector.Wides wides && !wides.isNull(row)) {
      writeNumeric(wides.high()[row], wides.low()[row], type.scale());
    } else if (vector instanceof Vector.Decimals decimals && !decimals.isNull(row)) {
      writeNumeric(decimals.values()[row]);
    } else {
      out.putInt(-1);
    }
  }

  private void writeLong(long value, Type type) {
    switch (type.kind()) {
      case BOOLEAN -> out.putInt(1).put((byte) value);
      case DATE -> out.putInt(4).putInt((int) value - EPOCH_DAYS);
      case DECIMAL -> writeNumeric(value >> 63, value, type.scale());
      case TIMESTAMP, TIMESTAMPTZ -> out.putInt(8).putLong(value - EPOCH_MICROS);
      default -> out.putInt(8).putLong(value);
    }
  }

  private void writeText(byte[] data, int start, int length) throws SQLException {
    out.putInt(length);
    if (length < VALUE_BYTES) {
      out.put(data, start, length);
      return;
    }
    for (int done = 0; done < length; ) {
      int step = Math.min(length - done, Math.max(0, SEND_BYTES - out.position()));
      out.put(data, start + done, step);
      done += step;
      if (done < length) {
        send();
      }
    }
  }

  /**
   * Takes a 128-bit number. Groups are counted from the decimal point, so the last may need zeros.
   */
  private void writeNumeric(long high, long low, int scale) {
    boolean negative = high < 0;
    long upper = negative ? ~high + (low == 0 ? 1 : 0) : high;
    long lower = negative ? -low : low;
    int padding = -scale & 3;
    int count = 0;
    for (int divisor = 10_000 / TENS[padding]; (upper | lower) != 0; divisor = 10_000) {
      long remainder;
      if (upper == 0 && lower > 0) {
        remainder = count == 0 ? lower % divisor : lower % 10_000;
        lower = count == 0 ? lower / divisor : lower / 10_000;
      } else {
        long middle = (upper % divisor) << 32 | lower >>> 32;
        long last = (middle % divisor) << 32 | (lower & 0xFFFFFFFFL);
        upper /= divisor;
        lower = (middle / divisor) << 32 | last / divisor;
        remainder = last % divisor;
      }
      groups[count] = (short) (count == 0 ? remainder * TENS[padding] : remainder);
      count++;
    }
    writeGroups(count, scale, negative);
  }

  private void writeNumeric(BigDecimal value) {
    String digits = value.unscaledValue().abs() + "0".repeat(-value.scale() & 3);
    int count = 0;
    for (int end = digits.length(); end > 0; end -= 4) {
      groups[count++] = Short.parseShort(digits.substring(Math.max(0, end - 4), end));
    }
    writeGroups(count, value.scale(), value.signum() < 0);
  }

  private void writeGroups(int count, int scale, boolean negative) {
    int weight = count == 0 ? 0 : count - 1 - (scale + 3) / 4;
    out.putInt(8 + 2 * count)
        .putShort((short) count)
        .putShort((short) weight)
        .putShort((short) (negative ? 0x4000 : 0))
        .putShort((short) scale);
    for (int i = count - 1; i >= 0; i--) {
      out.putShort(groups[i]);
    }
  }

  private void send() throws SQLException {
    copy.writeToCopy(out.array(), 0, out.position());
    out.clear();
  }

  void finish() throws SQLException {
    out.putShort((short) -1);
    send();
    copy.endCopy();
  }
}

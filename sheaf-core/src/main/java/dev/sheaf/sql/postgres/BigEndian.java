package dev.sheaf.sql.postgres;

import dev.sheaf.schema.Bytes;

/** Numbers in the byte order of PostgreSQL's protocol. Each may write eight bytes. */
final class BigEndian {
  private BigEndian() {}

  static void putShort(byte[] out, int at, int value) {
    out[at] = (byte) (value >> 8);
    out[at + 1] = (byte) value;
  }

  static void putInt(byte[] out, int at, int value) {
    Bytes.putWord(out, at, Integer.reverseBytes(value));
  }

  static void putLong(byte[] out, int at, long value) {
    Bytes.putWord(out, at, Long.reverseBytes(value));
  }
}

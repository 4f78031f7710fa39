package dev.sheaf.sql.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sheaf.sql.Db;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** One binary COPY into a table. Closing it before {@link #finish} cancels it. */
final class CopyStream implements AutoCloseable {
  /** The signature, no flags and no extension. */
  static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);

  private static final int SEND_BYTES = 128 << 10;

  /** A writer may fill this itself from {@link #used} on, as far as the room that it asked for. */
  final byte[] buffer;

  int used;

  private final CopyIn copy;

  /** Every method leaves {@code room} bytes free in the buffer. */
  CopyStream(Db db, String table, List<String> columns, int room) throws SQLException {
    buffer = new byte[SEND_BYTES + room];
    copy =
        db.connection()
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn("COPY " + table + " (" + Db.quote(columns) + ") FROM STDIN (FORMAT binary)");
    put(HEADER, 0, HEADER.length);
  }

  void put(byte[] bytes, int from, int length) throws SQLException {
    if (length > SEND_BYTES - used) {
      send();
    }
    if (length > SEND_BYTES) {
      copy.writeToCopy(bytes, from, length);
    } else {
      System.arraycopy(bytes, from, buffer, used, length);
      used += length;
    }
  }

  void sendIfFull() throws SQLException {
    if (used > SEND_BYTES) {
      send();
    }
  }

  private void send() throws SQLException {
    copy.writeToCopy(buffer, 0, used);
    used = 0;
  }

  /** Gives the number of rows. */
  long finish() throws SQLException {
    put(new byte[] {-1, -1}, 0, 2);
    send();
    return copy.endCopy();
  }

  @Override
  public void close() throws SQLException {
    if (copy.isActive()) {
      copy.cancelCopy();
    }
  }
}

package dev.sheaf.sql.postgres;

import dev.sheaf.schema.Batch;
import dev.sheaf.spi.Rows;
import dev.sheaf.spi.Together;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.SourceDialect.Connector;
import java.sql.SQLException;
import java.util.function.BooleanSupplier;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Binary COPY, over as many connections as the rows are worth and the server allows. */
final class ParallelCopy {
  private static final String TOO_MANY_CONNECTIONS = "53300";

  private static final int MOST_CONNECTIONS = 8;

  private ParallelCopy() {}

  /** More than there are cores, so that some work while others wait for the server's disk. */
  static int connections(int cores) {
    return Math.min(2 * cores, MOST_CONNECTIONS);
  }

  /** Each connection commits its own rows. The table is void if this throws. */
  static void run(Db db, Connector connector, String table, Rows rows) throws SQLException {
    Together.run(
        rows.parallelism() <= 1 ? 1 : connections(rows.parallelism()),
        (thread, abandoned) -> {
          try (Db other = thread == 0 ? null : connector.connect()) {
            copy(other == null ? db : other, table, rows, abandoned);
          } catch (SQLException e) {
            if (!TOO_MANY_CONNECTIONS.equals(e.getSQLState())) {
              throw e;
            }
          }
        });
  }

  static void copy(Db db, String table, Rows rows, BooleanSupplier abandoned) throws SQLException {
    CopyIn copy =
        db.connection()
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn(
                "COPY " + table + " (" + Db.names(rows.columns()) + ") FROM STDIN (FORMAT binary)");
    try (Rows.Cursor cursor = rows.cursor()) {
      CopyEncoder encoder = new CopyEncoder(rows.columns(), copy);
      for (Batch batch = cursor.next();
          batch != null && !abandoned.getAsBoolean();
          batch = cursor.next()) {
        encoder.write(batch);
      }
      encoder.finish();
    } catch (SQLException | RuntimeException | Error e) {
      try {
        if (copy.isActive()) {
          copy.cancelCopy();
        }
      } catch (SQLException second) {
        e.addSuppressed(second);
      }
      throw e;
    }
  }
}

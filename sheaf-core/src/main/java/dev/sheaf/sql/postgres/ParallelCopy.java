package dev.sheaf.sql.postgres;

import dev.sheaf.schema.Batch;
import dev.sheaf.schema.Column;
import dev.sheaf.spi.Rows;
import dev.sheaf.spi.Together;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.SourceDialect.Connector;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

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
    if (rows.parallelism() <= 1 || !copyOnOthers(db, connector, table, rows)) {
      copy(db, table, rows, () -> false);
    }
  }

  /** False if the server allows no further connection. */
  private static boolean copyOnOthers(Db db, Connector connector, String table, Rows rows)
      throws SQLException {
    AtomicBoolean connected = new AtomicBoolean();
    try (LogPacer unused = new LogPacer(db, table)) {
      Together.run(
          connections(rows.parallelism()),
          (thread, abandoned) -> {
            try (Db other = connector.connect()) {
              connected.set(true);
              copy(other, table, rows, abandoned);
            } catch (SQLException e) {
              if (!TOO_MANY_CONNECTIONS.equals(e.getSQLState())) {
                throw e;
              }
            }
          });
    }
    return connected.get();
  }

  static void copy(Db db, String table, Rows rows, BooleanSupplier abandoned) throws SQLException {
    List<String> names = rows.columns().stream().map(Column::name).toList();
    try (CopyStream out = new CopyStream(db, table, names, CopyEncoder.room(names.size()));
        Rows.Cursor cursor = rows.cursor()) {
      CopyEncoder encoder = new CopyEncoder(rows.columns(), out);
      for (Batch batch = cursor.next();
          batch != null && !abandoned.getAsBoolean();
          batch = cursor.next()) {
        encoder.write(batch);
      }
      var unused = out.finish();
    }
  }
}

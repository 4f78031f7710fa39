package dev.sheaf.sql.postgres;

import dev.sheaf.schema.Batch;
import dev.sheaf.spi.Rows;
import dev.sheaf.sql.Db;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Binary COPY, over as many connections as the rows are worth and the server allows. */
final class ParallelCopy {
  interface Connector {
    Db connect() throws SQLException;
  }

  private static final String TOO_MANY_CONNECTIONS = "53300";

  private static final int MOST_CONNECTIONS = 8;

  private ParallelCopy() {}

  /** Each connection commits its own rows. The table is void if this throws. */
  static void run(Db db, Connector connector, String table, Rows rows) throws SQLException {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    BooleanSupplier failed = () -> failure.get() != null;
    List<CompletableFuture<Void>> helpers = new ArrayList<>();
    // More than there are cores, so that some work while others wait for the server's disk.
    int connections =
        rows.parallelism() == 1 ? 1 : Math.min(2 * rows.parallelism(), MOST_CONNECTIONS);
    for (int i = 1; i < connections; i++) {
      Runnable help =
          () -> {
            try (Db other = connector.connect()) {
              copy(other, table, rows, failed);
            } catch (SQLException | RuntimeException | Error e) {
              if (!(e instanceof SQLException refused
                  && TOO_MANY_CONNECTIONS.equals(refused.getSQLState()))) {
                failure.compareAndSet(null, e);
              }
            }
          };
      helpers.add(
          CompletableFuture.runAsync(
              help, work -> Thread.ofPlatform().name("sheaf-copy").daemon().start(work)));
    }
    try {
      copy(db, table, rows, failed);
    } catch (SQLException | RuntimeException | Error e) {
      failure.compareAndSet(null, e);
    }
    helpers.forEach(CompletableFuture::join);
    if (failure.get() instanceof SQLException e) {
      throw e;
    } else if (failure.get() instanceof RuntimeException e) {
      throw e;
    } else if (failure.get() instanceof Error e) {
      throw e;
    }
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

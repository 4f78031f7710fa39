package dev.sheaf.sql.postgres;

import dev.sheaf.spi.Together;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.SourceDialect.Connector;
import dev.sheaf.sql.Transfer;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyOut;

/**
 * Moves rows between PostgreSQL tables in parallel: as SQL within a database, else as binary COPY.
 */
final class Transfers {
  private static final int SEND_BYTES = 128 << 10;

  private Transfers() {}

  /** Each transfer commits its own rows. The table is void if this throws. */
  static void run(Connector connector, String table, List<Transfer> transfers) throws SQLException {
    AtomicInteger next = new AtomicInteger();
    int cores = Runtime.getRuntime().availableProcessors();
    // Inserts add row by row to the same pages, so more of them than cores only wait for each
    // other.
    int most = transfers.stream().allMatch(Transfer::local) ? cores : Integer.MAX_VALUE;
    int threads = Math.min(Math.min(transfers.size(), most), ParallelCopy.connections(cores));
    Together.run(
        threads,
        (thread, abandoned) -> {
          for (int i = next.getAndIncrement();
              i < transfers.size() && !abandoned.getAsBoolean();
              i = next.getAndIncrement()) {
            Transfer transfer = transfers.get(i);
            transfer
                .done()
                .accept(
                    transfer.local() ? insert(table, transfer) : pipe(connector, table, transfer));
          }
        });
  }

  private static long insert(String table, Transfer transfer) throws SQLException {
    try (Db db = transfer.snapshot().join()) {
      long rows = db.update("INSERT INTO " + table + " " + transfer.select());
      db.connection().commit();
      return rows;
    }
  }

  /** Closing the target's connection abandons its COPY, and closing the snapshot the source's. */
  private static long pipe(Connector connector, String table, Transfer transfer)
      throws SQLException {
    try (Db source = transfer.snapshot().join();
        Db target = connector.connect()) {
      CopyOut out =
          source
              .connection()
              .unwrap(PGConnection.class)
              .getCopyAPI()
              .copyOut("COPY (" + transfer.select() + ") TO STDOUT (FORMAT binary)");
      CopyIn in =
          target
              .connection()
              .unwrap(PGConnection.class)
              .getCopyAPI()
              .copyIn("COPY " + table + " FROM STDIN (FORMAT binary)");
      byte[] buffer = new byte[SEND_BYTES];
      int used = 0;
      for (byte[] row = out.readFromCopy(); row != null; row = out.readFromCopy()) {
        if (used + row.length > buffer.length) {
          in.writeToCopy(buffer, 0, used);
          used = 0;
        }
        if (row.length > buffer.length) {
          in.writeToCopy(row, 0, row.length);
        } else {
          System.arraycopy(row, 0, buffer, used, row.length);
          used += row.length;
        }
      }
      in.writeToCopy(buffer, 0, used);
      return in.endCopy();
    }
  }
}

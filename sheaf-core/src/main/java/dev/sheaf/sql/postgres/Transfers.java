package dev.sheaf.sql.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.spi.Rows;
import dev.sheaf.spi.Together;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.SourceDialect.Connector;
import dev.sheaf.sql.Transfer;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/**
 * Moves rows between PostgreSQL tables in parallel: as SQL within a database, else as binary COPY.
 */
final class Transfers {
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

  /**
   * The source sends only its own columns, in its own order, which spares it a seventh of its work.
   * The label is added here. Closing the snapshot abandons the source's COPY.
   */
  private static long pipe(Connector connector, String table, Transfer transfer)
      throws SQLException {
    List<Transfer.Value> own =
        transfer.values().stream()
            .filter(value -> value.cell() >= 0)
            .sorted(Comparator.comparingInt(Transfer.Value::cell))
            .toList();
    List<Transfer.Value> sent = own.isEmpty() ? transfer.values() : own;
    List<String> names = new ArrayList<>(sent.stream().map(Transfer.Value::column).toList());
    byte[] added = {};
    for (Transfer.Value value : transfer.values()) {
      if (value.cell() == Rows.Passage.LABEL && !sent.contains(value)) {
        names.add(value.column());
        byte[] label = transfer.label().getBytes(UTF_8);
        added = ByteBuffer.allocate(4 + label.length).putInt(label.length).put(label).array();
      }
    }
    try (Db source = transfer.snapshot().join();
        Db target = connector.connect();
        CopyStream in = new CopyStream(target, table, names, 0)) {
      CopyOut out =
          source
              .connection()
              .unwrap(PGConnection.class)
              .getCopyAPI()
              .copyOut("COPY (" + transfer.select(sent) + ") TO STDOUT (FORMAT binary)");
      int from = CopyStream.HEADER.length;
      for (byte[] row = out.readFromCopy(); row != null; row = out.readFromCopy(), from = 0) {
        // A row starts with its count of fields, and the end is a count of -1.
        if (from < row.length && row[from] >= 0) {
          BigEndian.putShort(row, from, names.size());
          in.put(row, from, row.length - from);
          in.put(added, 0, added.length);
        }
      }
      return in.finish();
    }
  }
}

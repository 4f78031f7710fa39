package dev.sheaf.sql.postgres;

import dev.sheaf.sql.Db;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * Has the server write its log bit by bit while other connections fill a table. Left alone, it
 * syncs 16 MB at a time, and they all wait for that. An empty commit wakes its log writer.
 */
final class LogPacer implements AutoCloseable {
  private static final long PAUSE_NANOS = 10_000_000;

  private final CompletableFuture<Void> pacing;
  private volatile boolean closed;

  /** Has the connection, which commits each statement, to itself until it is closed. */
  LogPacer(Db db, String table) {
    pacing =
        CompletableFuture.runAsync(
            () -> pace(db, table), task -> Thread.ofPlatform().name("sheaf").daemon().start(task));
  }

  private void pace(Db db, String table) {
    try {
      boolean logged =
          db.any("pg_class WHERE oid = CAST(? AS regclass) AND relpersistence = 'p'", table);
      while (logged && !closed) {
        db.execute("SELECT txid_current()");
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    } catch (SQLException e) {
      // Only speed depends on this. If the connection is lost, its next user finds that out.
    }
  }

  @Override
  public void close() {
    closed = true;
    pacing.join();
  }
}

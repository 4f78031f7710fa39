package dev.sheaf.sql.duckdb;

import dev.sheaf.spi.Rows;
import dev.sheaf.sql.Db;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/**
 * The threads and memory that a run gives DuckDB. Settings hold for the whole database, which the
 * program that calls Sheaf may have open too, so they are put back.
 */
final class LoadSettings {
  /** How many columns may be appended to at once, over all threads. */
  private static final int MOST_OPEN_COLUMNS = 1000;

  private static final int LEAST_TO_COMMIT = 432;
  static final int USUAL_BLOCK_BYTES = 256 << 10;

  private final Map<String, String> before = new HashMap<>();

  /** The limit for appending, and the part of it that is for the columns' blocks. */
  private long mebibytes;

  private long pinned;

  /** How many threads append the rows. */
  static int threads(Rows rows) {
    return Math.clamp(
        MOST_OPEN_COLUMNS / rows.columns().size(), 1, Math.max(1, rows.parallelism()));
  }

  /** A temporary table has blocks of the usual size, whatever the file has. */
  void toAppend(Db db, Rows rows, boolean temporary) throws SQLException {
    int columns = rows.columns().size();
    long block =
        temporary
            ? USUAL_BLOCK_BYTES
            : db.number(
                "SELECT block_size FROM pragma_database_size() WHERE database_name ="
                    + " current_database()");
    // Written blocks stay cached up to the limit. Each thread pins two for each column.
    pinned = threads(rows) * ((columns * block * 12 / 5) >> 20);
    mebibytes = 192 + 24L * threads(rows) + pinned;
    set(db, "preserve_insertion_order", String.valueOf(rows.parallelism() <= 1));
    set(db, "write_buffer_row_group_count", "1");
    set(db, "memory_limit", mebibytes + "MiB");
    if (rows.parallelism() > 1 || columns > MOST_OPEN_COLUMNS / 8) {
      set(db, "threads", String.valueOf(threads(rows)));
    }
  }

  /**
   * A commit may join row groups that deletes have thinned, in any table, and reads them for it.
   */
  void toCommit(Db db) throws SQLException {
    set(db, "memory_limit", Math.max(LEAST_TO_COMMIT, mebibytes + pinned / 2) + "MiB");
  }

  /** Merging needs more room than appending, and indexes cannot spill to disk at all. */
  void toMerge(Db db) throws SQLException {
    db.execute(
        hasIndexes(db) ? "RESET memory_limit" : "SET memory_limit = '" + 2 * mebibytes + "MiB'");
    // Rows that are not committed have no statistics, so a join would hash them all.
    set(db, "disabled_optimizers", "join_order,build_side_probe_side");
  }

  static boolean hasIndexes(Db db) throws SQLException {
    return db.any("duckdb_tables() WHERE index_count > 0");
  }

  private void set(Db db, String name, String value) throws SQLException {
    if (!before.containsKey(name)) {
      before.put(
          name, db.texts("SELECT CAST(current_setting('" + name + "') AS VARCHAR)").getFirst());
    }
    db.execute("SET " + name + " = '" + value + "'");
  }

  void restore(Db db) throws SQLException {
    for (Map.Entry<String, String> setting : before.entrySet()) {
      db.execute("SET " + setting.getKey() + " = '" + setting.getValue() + "'");
    }
    before.clear();
  }
}

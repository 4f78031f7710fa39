package dev.sheaf.sql.duckdb;

import dev.sheaf.SheafException;
import dev.sheaf.schema.Limits;
import dev.sheaf.schema.Type;
import dev.sheaf.spi.Patience;
import dev.sheaf.spi.Rows;
import dev.sheaf.spi.Target.Wait;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.Ddl;
import dev.sheaf.sql.Dialect;
import dev.sheaf.sql.FileDatabase;
import dev.sheaf.sql.SourceDialect;
import dev.sheaf.sql.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.duckdb.DuckDBDriver;

/**
 * A DuckDB file. One process at a time may write it, and that is also the table's lock. A run
 * stages inside its one transaction, so a run that dies leaves nothing to clear.
 */
class DuckDb extends FileDatabase {
  private static final Limits LIMITS =
      new Limits(Integer.MAX_VALUE, Limits.MAX_COLUMNS, Type.WIDE_DIGITS, 6, true, Set.of());

  /** The files that this process has open. The file lock keeps out only other processes. */
  private static final Set<String> OPEN = ConcurrentHashMap.newKeySet();

  /** How many columns may be appended to at once, over all threads. */
  private static final int MOST_OPEN_COLUMNS = 1000;

  /** Settings hold for the whole database, which the program that calls Sheaf may have open too. */
  private final Map<String, String> settingsBefore = new HashMap<>();

  private final Dialect dialect = new DuckDbDialect();

  DuckDb(String path) {
    super(path);
    if (file.getPath().contains(";")) {
      throw SheafException.usage(
          file + ": DuckDB's driver cannot open a path with a semicolon", "choose another path");
    }
  }

  @Override
  public Limits limits() {
    return LIMITS;
  }

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public SourceDialect source() {
    return new DuckDbSource();
  }

  @Override
  public boolean owns(String location) {
    String path = file.getPath();
    return location.startsWith(path)
        && (location.length() == path.length()
            || location.startsWith(".wal", path.length())
            || location.startsWith(".tmp", path.length()));
  }

  @Override
  public void warmUp() {
    Thread.ofPlatform().name("sheaf-duckdb").daemon().start(DuckDb::loadNativeLibrary);
  }

  private static void loadNativeLibrary() {
    try {
      Class.forName("org.duckdb.DuckDBNative");
    } catch (ClassNotFoundException | LinkageError e) {
      // Opening the file will meet the same failure, and report it.
    }
  }

  @Override
  public Db openToRead(Wait wait) throws SQLException {
    Properties properties = new Properties();
    if (!file.exists()) {
      return new Db(new DuckDBDriver().connect("jdbc:duckdb:", properties), () -> {});
    }
    properties.setProperty(DuckDBDriver.DUCKDB_READONLY_PROPERTY, "true");
    return open(properties, wait);
  }

  @Override
  public Db openToWrite(Wait wait) throws SQLException {
    createFolder();
    return open(new Properties(), wait);
  }

  /** Opened like the writer's connection, since one process cannot have a file open in two ways. */
  @Override
  public Db openBesideWriter(Wait wait) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    return new Db(connect(properties, new Patience(wait)), () -> {});
  }

  private Db open(Properties properties, Wait wait) throws SQLException {
    properties.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    Patience patience = new Patience(wait);
    while (!OPEN.add(file.getPath())) {
      patience.pause(given + " is in use by another run");
    }
    try {
      Db db = new Db(connect(properties, patience), () -> OPEN.remove(file.getPath()));
      db.execute("SET autoinstall_known_extensions = false");
      return db;
    } catch (SQLException | RuntimeException e) {
      OPEN.remove(file.getPath());
      throw e;
    }
  }

  private Connection connect(Properties properties, Patience patience) throws SQLException {
    while (true) {
      try {
        return new DuckDBDriver().connect("jdbc:duckdb:" + file.getPath(), properties);
      } catch (SQLException e) {
        String message = String.valueOf(e.getMessage());
        // The program that calls Sheaf may have the file open itself, to write.
        if (message.contains("different configuration")
            && properties.remove(DuckDBDriver.DUCKDB_READONLY_PROPERTY) != null) {
          continue;
        } else if (!message.contains("Could not set lock")
            && !message.contains("already open")
            && !message.contains("Cannot open file \"" + file + "\": File exists")) {
          throw e;
        }
        patience.pause(given + " is in use by another program");
      }
    }
  }

  @Override
  public String stage(Db db, Table table, Rows rows, boolean permanent) throws SQLException {
    db.rollback();
    prepareToAppend(db, rows);
    db.begin();
    String name = permanent ? table.beside("_sheaf_stage").sql() : "temp.main._sheaf_stage";
    if (permanent && !table.schema().equals("main")) {
      db.execute("CREATE SCHEMA IF NOT EXISTS " + table.schemaSql());
    }
    db.execute(
        "CREATE "
            + (permanent ? "TABLE " + name : "TEMPORARY TABLE _sheaf_stage")
            + new Ddl(dialect)
                .definition(
                    rows.columns(),
                    permanent && rows.parallelism() > 1 ? TextCompression.choose(rows) : Map.of()));
    insert(db, name, rows);
    prepareToMerge(db, rows, !permanent && hasIndexes(db));
    return name;
  }

  @Override
  public boolean stagesInPlace() {
    return true;
  }

  @Override
  public void stageInPlace(Db db, Table table, Rows rows, Step makeRoom) throws SQLException {
    db.rollback();
    prepareToAppend(db, rows);
    boolean indexed = hasIndexes(db);
    prepareToMerge(db, rows, indexed);
    db.begin();
    makeRoom.run();
    if (!indexed) {
      set(db, "memory_limit", mebibytes(rows) + "MiB");
    }
    insert(db, table.sql(), rows);
    prepareToMerge(db, rows, indexed);
  }

  private void prepareToAppend(Db db, Rows rows) throws SQLException {
    set(db, "preserve_insertion_order", String.valueOf(rows.parallelism() <= 1));
    set(db, "write_buffer_row_group_count", "1");
    set(db, "memory_limit", mebibytes(rows) + "MiB");
    if (rows.parallelism() > 1 || rows.columns().size() > MOST_OPEN_COLUMNS / 8) {
      set(db, "threads", String.valueOf(threads(rows)));
    }
  }

  /** Merging needs more room than appending, and indexes cannot spill to disk at all. */
  private void prepareToMerge(Db db, Rows rows, boolean indexed) throws SQLException {
    db.execute(
        indexed ? "RESET memory_limit" : "SET memory_limit = '" + 2 * mebibytes(rows) + "MiB'");
    // Rows that are not committed have no statistics, so a join would hash them all.
    set(db, "disabled_optimizers", "join_order,build_side_probe_side");
  }

  private static boolean hasIndexes(Db db) throws SQLException {
    return db.any("duckdb_tables() WHERE index_count > 0");
  }

  /**
   * Written blocks stay cached up to the limit. Each thread pins two of 256 KiB for each column.
   */
  private static int mebibytes(Rows rows) {
    return 192 + threads(rows) * (24 + rows.columns().size() * 3 / 5);
  }

  /** How many threads append the rows. */
  static int threads(Rows rows) {
    return Math.clamp(
        MOST_OPEN_COLUMNS / rows.columns().size(), 1, Math.max(1, rows.parallelism()));
  }

  private void set(Db db, String name, String value) throws SQLException {
    if (!settingsBefore.containsKey(name)) {
      settingsBefore.put(
          name, db.texts("SELECT CAST(current_setting('" + name + "') AS VARCHAR)").getFirst());
    }
    db.execute("SET " + name + " = '" + value + "'");
  }

  @Override
  public void discard(Db db, Table table) throws SQLException {
    for (Map.Entry<String, String> setting : settingsBefore.entrySet()) {
      db.execute("SET " + setting.getKey() + " = '" + setting.getValue() + "'");
    }
    settingsBefore.clear();
  }

  @Override
  public void insert(Db db, String table, Rows rows) throws SQLException {
    RowsFunction.insert(db, table, rows);
  }

  @Override
  public boolean leavesOutcomeOpen(SQLException failure) {
    return !String.valueOf(failure.getMessage()).contains("Failed to commit");
  }
}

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
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.sql.Connection;
import java.sql.SQLException;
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

  /** A new file for a table with more columns than this gets blocks of a quarter the usual size. */
  private static final int MANY_COLUMNS = 200;

  private final LoadSettings settings = new LoadSettings();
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
    createFor(0);
    NewFile.clearDrafts(file);
    return open(new Properties(), wait);
  }

  @Override
  public boolean isCreatedLate() {
    return true;
  }

  /** Appending holds two blocks for each column in memory, however few rows there are. */
  @Override
  public void createFor(int columns) throws SQLException {
    if (!Files.exists(file.toPath(), LinkOption.NOFOLLOW_LINKS)) {
      createFolder();
      NewFile.create(file, LoadSettings.USUAL_BLOCK_BYTES / (columns > MANY_COLUMNS ? 4 : 1));
    }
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
    settings.toAppend(db, rows, !permanent);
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
    if (permanent) {
      settings.toCommit(db);
    } else {
      settings.toMerge(db);
    }
    return name;
  }

  @Override
  public boolean stagesInPlace() {
    return true;
  }

  @Override
  public void stageInPlace(Db db, Table table, Rows rows, Step makeRoom) throws SQLException {
    db.rollback();
    settings.toAppend(db, rows, false);
    settings.toMerge(db);
    db.begin();
    makeRoom.run();
    if (LoadSettings.hasIndexes(db)) {
      insert(db, table.sql(), rows);
    } else {
      settings.toAppend(db, rows, false);
      insert(db, table.sql(), rows);
      settings.toCommit(db);
    }
  }

  @Override
  public void prepareToMerge(Db db) throws SQLException {
    settings.toMerge(db);
  }

  @Override
  public void discard(Db db, Table table) throws SQLException {
    settings.restore(db);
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

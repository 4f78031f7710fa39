package dev.sheaf.sql;

import dev.sheaf.schema.Limits;
import dev.sheaf.spi.Rows;
import dev.sheaf.spi.Target.Wait;
import java.sql.SQLException;
import java.util.List;

/** One database: how to reach it, take turns on a table, and get many rows in fast. */
public interface Database {
  /** The address without any password. */
  String description();

  Limits limits();

  Dialect dialect();

  SourceDialect source();

  /**
   * Where it is, as {@code HOSTS/DATABASE} or a real path. The ledger knows source tables by it.
   */
  String place();

  /** The same for every connection to this running database, under whatever name it is reached. */
  default String instance(Db db) throws SQLException {
    return place();
  }

  /** Who Sheaf is to the database; empty if that does not matter. */
  default String user() {
    return "";
  }

  /** See {@link dev.sheaf.spi.Target#owns}. */
  default boolean owns(String location) {
    return false;
  }

  /** See {@link dev.sheaf.spi.Target#mayExist}. */
  default boolean mayExist() {
    return true;
  }

  /** See {@link dev.sheaf.spi.Target#isCreatedLate}. */
  default boolean isCreatedLate() {
    return false;
  }

  /** See {@link dev.sheaf.spi.Target#createFor}. */
  default void createFor(int columns) throws SQLException {}

  /** See {@link dev.sheaf.spi.Target#warmUp}. */
  default void warmUp() {}

  /** A connection that can change nothing, and sees one state of the database. */
  Db openToRead(Wait wait) throws SQLException;

  Db openToWrite(Wait wait) throws SQLException;

  /** A connection to read sources on, while the same run writes the database on another. */
  default Db openBesideWriter(Wait wait) throws SQLException {
    return openToRead(wait);
  }

  /** Waits until no other run has the table. The lock goes with the connection. */
  void lock(Db db, Table table, Wait wait) throws SQLException;

  /** Fails if the lock is a lease that another run may have taken. Called just before a commit. */
  default void confirmLock(Db db) throws SQLException {}

  /**
   * True if a commit failed only because it met another transaction, and nothing of it is left once
   * it is rolled back, so that it can be tried again.
   */
  default boolean isConflict(SQLException failure) {
    return false;
  }

  /** Waits, within the open transaction, until no other run is creating the schema's ledger. */
  void lockLedger(Db db) throws SQLException;

  /**
   * Makes a table of the rows beside {@code table}, out of readers' way, in place of any earlier
   * one.
   *
   * @param permanent whether the commit will keep it, by renaming it
   * @return its name in SQL
   */
  String stage(Db db, Table table, Rows rows, boolean permanent) throws SQLException;

  /**
   * True if {@link #stageInPlace} is faster than staging rows apart and copying them. Such a
   * database never has a {@linkplain #isConflict conflict}.
   */
  default boolean stagesInPlace() {
    return false;
  }

  /** Opens the commit's transaction anew, has it make room in the table, and adds the rows. */
  default void stageInPlace(Db db, Table table, Rows rows, Step makeRoom) throws SQLException {
    db.rollback();
    db.begin();
    makeRoom.run();
    insert(db, table.sql(), rows);
  }

  interface Step {
    void run() throws SQLException;
  }

  /** Called before a commit merges the staged rows by their key. */
  default void prepareToMerge(Db db) throws SQLException {}

  /** True if {@link #transfer} can also take rows from another database of this kind. */
  default boolean transfersAcrossDatabases() {
    return false;
  }

  /**
   * False if {@link #transfer} sees the sources as they are at some later moment than the snapshot.
   */
  default boolean transfersInSnapshot() {
    return true;
  }

  /** Adds rows to the table that {@link #stage} made. */
  default void transfer(Db db, String staged, List<Transfer> transfers) throws SQLException {
    dialect().useUtc(db);
    for (Transfer transfer : transfers) {
      transfer.done().accept(db.update("INSERT INTO " + staged + " " + transfer.select()));
    }
  }

  /** Undoes whatever staging for a table has left, in this run or a dead one. */
  void discard(Db db, Table table) throws SQLException;

  /** Adds rows to a table on this connection, within its transaction. */
  void insert(Db db, String table, Rows rows) throws SQLException;

  /** True if a commit that failed like this may still have happened. */
  boolean leavesOutcomeOpen(SQLException failure);
}

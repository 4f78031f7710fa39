package dev.sheaf.sql;

import dev.sheaf.SheafException;
import dev.sheaf.schema.Limits;
import dev.sheaf.spi.Session;
import dev.sheaf.spi.Snapshot;
import dev.sheaf.spi.TableName;
import dev.sheaf.spi.Target;
import dev.sheaf.spi.Target.Wait;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A SQL database as a target. */
public final class SqlTarget implements Target {
  private final Database database;

  public SqlTarget(Database database) {
    this.database = database;
  }

  @Override
  public String description() {
    return database.description();
  }

  @Override
  public Limits limits() {
    return database.limits();
  }

  @Override
  public boolean keepsLedger() {
    return true;
  }

  @Override
  public boolean owns(String location) {
    return database.owns(location);
  }

  @Override
  public boolean mayExist() {
    return database.mayExist();
  }

  @Override
  public boolean isCreatedLate() {
    return database.isCreatedLate();
  }

  @Override
  public void createFor(int columns) {
    try {
      database.createFor(columns);
    } catch (SQLException e) {
      throw failure(database, e);
    }
  }

  @Override
  public void warmUp() {
    database.warmUp();
  }

  @Override
  public Session write(TableName table, Wait wait) {
    try {
      return SqlSession.open(database, database.openToWrite(wait), table, wait);
    } catch (SQLException e) {
      throw failure(database, e);
    }
  }

  @Override
  public Session read(TableName table, Wait wait) {
    try {
      return SqlSession.open(database, database.openToRead(wait), table, null);
    } catch (SQLException e) {
      throw failure(database, e);
    }
  }

  @Override
  public String hashing() {
    return database.dialect().hashing();
  }

  @Override
  public Snapshot snapshot(Wait wait, List<Target> written) {
    if (!mayExist()) {
      throw SheafException.failed(description() + ": no such file", "check --from");
    }
    boolean isWritten =
        written.stream()
            .anyMatch(
                other ->
                    other instanceof SqlTarget sql
                        && sql.database.place().equals(database.place()));
    try {
      Db db = isWritten ? database.openBesideWriter(wait) : database.openToRead(wait);
      db.begin();
      return new SqlSnapshot(database, db);
    } catch (SQLException e) {
      throw failure(database, e);
    }
  }

  @Override
  public List<TableName> tables(Wait wait) {
    try (Db db = database.openToRead(wait)) {
      Dialect dialect = database.dialect();
      String usual = dialect.resolve(db, new TableName("", LedgerTables.TABLES)).schema();
      List<TableName> tables = new ArrayList<>();
      for (String schema : dialect.schemasWith(db, LedgerTables.TABLES)) {
        Table ledger = dialect.resolve(db, new TableName(schema, LedgerTables.TABLES));
        for (String name : db.texts("SELECT table_name FROM " + ledger.sql() + " ORDER BY 1")) {
          tables.add(new TableName(schema.equals(usual) ? "" : schema, name));
        }
      }
      return tables;
    } catch (SQLException e) {
      throw failure(database, e);
    }
  }

  @Override
  public void query(String sql, Wait wait, Results results) {
    try (Db db = database.openToRead(wait);
        Statement statement = db.streamingStatement()) {
      database.dialect().useUtc(db);
      if (statement.execute(database.source().userQuery(sql))) {
        try (ResultSet rows = statement.getResultSet()) {
          JdbcValues values = new JdbcValues(rows.getMetaData(), database.dialect(), List.of());
          results.columns(values.names);
          while (rows.next()) {
            results.row(values.read(rows));
          }
        }
      }
    } catch (SQLException e) {
      throw failure(database, e);
    }
  }

  static SheafException failure(Database database, SQLException cause) {
    return SheafException.failed(database.description() + ": " + reason(cause), hint(cause), cause);
  }

  static String hint(SQLException cause) {
    String reason = reason(cause);
    if (reason.contains("lock timeout")
        || reason.contains("Lock wait timeout")
        || reason.contains("database is locked")) {
      return "end the other transaction, or raise --lock-timeout";
    } else if (reason.contains("Row size too large")) {
      return "leave some columns out with --exclude, or load the files into several tables";
    } else if (reason.contains("RSA public key")) {
      return "add sslMode=verify-full to the URL, or allowPublicKeyRetrieval=true on a network that"
          + " you trust";
    }
    return reason.contains("depends on")
        ? "drop what depends on the column and create it again after the run, or give --schema add"
            + " to keep the columns as they are"
        : "";
  }

  /** The database's own words, without its driver's wrapping. */
  public static String reason(SQLException cause) {
    return String.valueOf(cause.getMessage())
        .replaceFirst(
            "(?s)^Invalid Input Error: Attempting to execute an unsuccessful.*?\nError: ", "")
        .replaceFirst("^(java.sql.SQLException: |ERROR: |FATAL: |\\(conn=\\d+\\) )+", "")
        .replaceFirst("(?s)^\\[SQLITE_\\w+] [^(]*\\((.*)\\)$", "$1")
        .strip();
  }
}

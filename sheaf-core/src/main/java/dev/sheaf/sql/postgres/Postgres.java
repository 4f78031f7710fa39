package dev.sheaf.sql.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.SheafException;
import dev.sheaf.schema.Limits;
import dev.sheaf.spi.Patience;
import dev.sheaf.spi.Rows;
import dev.sheaf.spi.Target.Wait;
import dev.sheaf.sql.Database;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.Ddl;
import dev.sheaf.sql.Dialect;
import dev.sheaf.sql.ServerAddress;
import dev.sheaf.sql.SourceDialect;
import dev.sheaf.sql.StageTables;
import dev.sheaf.sql.Table;
import dev.sheaf.sql.Transfer;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.postgresql.Driver;

/** A PostgreSQL database. Rows are staged in a table of their own, over several connections. */
final class Postgres implements Database {
  static final Limits LIMITS =
      new Limits(
          63, 1600, 1000, 6, false, Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"));

  /** The advisory lock under which schemas and ledgers are created. */
  private static final long CREATION_LOCK = 0x5348454146L;

  private final ServerAddress address;
  private final Dialect dialect = new PostgresDialect();

  Postgres(ServerAddress address) {
    this.address = address;
    if (!address.hasValidHosts()) {
      throw SheafException.usage(
          address + ": not a host and port",
          "write it as postgresql://user:password@host:5432/database");
    }
  }

  @Override
  public String description() {
    return address.toString();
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
    return new PostgresSource(this::connect);
  }

  @Override
  public String place() {
    return hosts().replaceAll(":5432\\b", "") + "/" + database();
  }

  @Override
  public String instance(Db db) throws SQLException {
    return db.texts(
            "SELECT concat_ws(' ', extract(epoch FROM pg_postmaster_start_time()),"
                + " current_setting('port'), current_database())")
        .getFirst();
  }

  @Override
  public String user() {
    return address.parameters().getOrDefault("user", "");
  }

  private String hosts() {
    return address.hosts().isEmpty()
        ? environment("PGHOST", "localhost") + ":" + environment("PGPORT", "5432")
        : address.hosts();
  }

  private String database() {
    return address.database().isEmpty() ? environment("PGDATABASE", "") : address.database();
  }

  /**
   * What the URL leaves out comes from the usual environment variables, and the driver's own files.
   */
  private Db connect() throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("ApplicationName", "sheaf");
    properties.setProperty("tcpKeepAlive", "true");
    Map.of(
            "user",
            "PGUSER",
            "password",
            "PGPASSWORD",
            "sslmode",
            "PGSSLMODE",
            "sslrootcert",
            "PGSSLROOTCERT")
        .forEach(
            (name, variable) -> {
              if (System.getenv(variable) != null) {
                properties.setProperty(name, System.getenv(variable));
              }
            });
    properties.putAll(address.parameters());
    Connection connection =
        new Driver()
            .connect(
                "jdbc:postgresql://" + hosts() + "/" + URLEncoder.encode(database(), UTF_8),
                properties);
    if (connection == null) {
      throw new SQLException("the driver does not understand this address");
    }
    return new Db(connection, () -> {});
  }

  private static String environment(String name, String otherwise) {
    return Objects.requireNonNullElse(System.getenv(name), otherwise);
  }

  @Override
  public Db openToRead(Wait wait) throws SQLException {
    Db db = connect();
    db.execute(
        "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
    db.begin();
    return db;
  }

  @Override
  public Db openToWrite(Wait wait) throws SQLException {
    Db db = connect();
    db.execute("SET lock_timeout = " + Math.clamp(wait.limit().toMillis(), 1, Integer.MAX_VALUE));
    return db;
  }

  @Override
  public void lock(Db db, Table table, Wait wait) throws SQLException {
    Patience patience = new Patience(wait);
    while (db.number("SELECT CAST(pg_try_advisory_lock(" + StageTables.id(table) + ") AS integer)")
        == 0) {
      patience.pause("table " + table.name() + " is being loaded by another run");
    }
  }

  @Override
  public void lockLedger(Db db) throws SQLException {
    db.execute("SELECT pg_advisory_xact_lock(" + CREATION_LOCK + ")");
  }

  @Override
  public String stage(Db db, Table table, Rows rows, boolean permanent) throws SQLException {
    db.rollback();
    discard(db, table);
    db.begin();
    if (!db.any("pg_namespace WHERE nspname = ?", table.schema())) {
      lockLedger(db);
      db.execute("CREATE SCHEMA IF NOT EXISTS " + table.schemaSql());
    }
    String name = new StageTables(dialect, table).next().sql();
    db.execute(
        "CREATE "
            + (permanent ? "" : "UNLOGGED ")
            + "TABLE "
            + name
            + new Ddl(dialect).definition(rows.columns()));
    db.connection().setAutoCommit(true);
    ParallelCopy.run(db, this::connect, name, rows);
    return name;
  }

  @Override
  public boolean transfersAcrossDatabases() {
    return true;
  }

  @Override
  public void transfer(Db db, String staged, List<Transfer> transfers) throws SQLException {
    try (LogPacer unused = new LogPacer(db, staged)) {
      Transfers.run(this::connect, staged, transfers);
    }
  }

  @Override
  public void discard(Db db, Table table) throws SQLException {
    new StageTables(dialect, table).dropAll(db);
  }

  @Override
  public void insert(Db db, String table, Rows rows) throws SQLException {
    ParallelCopy.copy(db, table, rows, () -> false);
  }

  /**
   * Any answer from the server settles it, unless it says that the connection or the server failed.
   */
  @Override
  public boolean leavesOutcomeOpen(SQLException failure) {
    String state = failure.getSQLState();
    return state == null
        || state.startsWith("08")
        || state.startsWith("57")
        || state.startsWith("58")
        || state.startsWith("XX");
  }
}

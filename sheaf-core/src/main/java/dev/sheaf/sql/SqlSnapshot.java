package dev.sheaf.sql;

import static java.util.Objects.requireNonNull;

import dev.sheaf.SheafException;
import dev.sheaf.spi.Snapshot;
import dev.sheaf.spi.SourceTable;
import dev.sheaf.spi.TableName;
import dev.sheaf.sql.SourceDialect.Connector;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One transaction's view of a database, on as many connections as can share it. */
public final class SqlSnapshot implements Snapshot {
  /** A connection that one thread has to itself until it closes this. */
  final class Lease implements AutoCloseable {
    final Db db;

    private Lease(Db db) {
      this.db = db;
    }

    @Override
    public void close() {
      idle.add(db);
    }
  }

  final Database database;

  /** See {@link Database#instance}. */
  final String instance;

  /** By location: whether a source's survey holds whatever its rows are. */
  final Map<String, Boolean> surveyed = new ConcurrentHashMap<>();

  private final @Nullable Connector sharing;
  private final String usualSchema;
  private final List<TableName> relations;
  private final BlockingQueue<Db> idle = new LinkedBlockingQueue<>();
  private final Queue<Db> opened = new ConcurrentLinkedQueue<>();

  /** Takes over the connection, whose transaction is open. */
  SqlSnapshot(Database database, Db db) throws SQLException {
    this.database = database;
    opened.add(db);
    idle.add(db);
    try {
      sharing = database.source().share(db).orElse(null);
      database.dialect().useUtc(db);
      instance = database.instance(db);
      usualSchema = database.dialect().resolve(db, new TableName("", LedgerTables.TABLES)).schema();
      relations = new ArrayList<>(database.source().relations(db));
      relations.sort(Comparator.comparing(TableName::schema).thenComparing(TableName::name));
    } catch (SQLException | RuntimeException e) {
      close();
      throw e;
    }
  }

  /**
   * A new connection into a snapshot that can be shared. It may write, and the caller closes it.
   */
  public Db join() throws SQLException {
    Db db = requireNonNull(sharing).connect();
    database.dialect().useUtc(db);
    return db;
  }

  /** Waits for a connection, if no more can be opened. */
  Lease lease() throws SQLException {
    Db db = idle.poll();
    if (db == null && sharing != null) {
      db = join();
      opened.add(db);
      db.execute("SET TRANSACTION READ ONLY");
    }
    try {
      return new Lease(db != null ? db : idle.take());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SQLException("interrupted", e);
    }
  }

  @Override
  public Matches list(String pattern, String label) {
    TableName wanted = TableName.parse(pattern);
    String schema = wanted.schema().isEmpty() ? Pattern.quote(usualSchema) : regex(wanted.schema());
    String regex = schema + "\\." + regex(wanted.name());
    boolean exact = relations.stream().anyMatch(name -> name.toString().matches(regex));
    Pattern matching =
        Pattern.compile(regex, exact ? 0 : Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    List<SourceTable> tables = new ArrayList<>();
    for (TableName name : relations) {
      boolean ledger = name.name().startsWith("_sheaf_") && !wanted.name().startsWith("_sheaf_");
      if (!ledger
          && matching.matcher(name.toString()).matches()
          && !isWithinMatch(name, matching)) {
        String ownName = wanted.schema().isEmpty() ? name.name() : name.toString();
        tables.add(SqlSource.table(this, name, label.isEmpty() ? ownName : label));
      }
    }
    if (tables.size() > 1 && !label.isEmpty()) {
      throw SheafException.usage(
          pattern + "=" + label + ": one label cannot name " + tables.size() + " tables",
          "label each table, or leave the label out");
    }
    String prefix = location("");
    return new Matches(
        tables,
        location ->
            location.startsWith(prefix)
                && matching.matcher(location.substring(prefix.length())).matches());
  }

  /** A glob that matches a partition and its parent must not give the rows twice. */
  private boolean isWithinMatch(TableName name, Pattern matching) {
    try (Lease lease = lease()) {
      List<TableName> parents =
          database.source().parents(lease.db, database.dialect().resolve(lease.db, name));
      return parents.stream().anyMatch(parent -> matching.matcher(parent.toString()).matches());
    } catch (SQLException e) {
      throw failure(name.toString(), e);
    }
  }

  private static String regex(String glob) {
    return Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
  }

  String location(String relation) {
    return SourceTable.SCHEME + database.place() + "/" + relation;
  }

  @Override
  public SourceTable query(String sql, String label) {
    return SqlSource.query(this, sql, label.isEmpty() ? "query" : label);
  }

  SheafException failure(String source, SQLException cause) {
    return SheafException.failed(
        source + " in " + database.description() + ": " + SqlTarget.reason(cause), "", cause);
  }

  @Override
  public void close() {
    for (Db db = opened.poll(); db != null; db = opened.poll()) {
      try {
        db.close();
      } catch (SQLException e) {
        // Nothing was written on it.
      }
    }
  }
}

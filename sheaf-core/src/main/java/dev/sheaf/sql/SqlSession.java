package dev.sheaf.sql;

import dev.sheaf.SheafException;
import dev.sheaf.schema.Column;
import dev.sheaf.schema.Type;
import dev.sheaf.spi.Change;
import dev.sheaf.spi.ColumnChange;
import dev.sheaf.spi.ColumnRecord;
import dev.sheaf.spi.Digest;
import dev.sheaf.spi.History;
import dev.sheaf.spi.Ledger;
import dev.sheaf.spi.Lineage;
import dev.sheaf.spi.Origin;
import dev.sheaf.spi.Reject;
import dev.sheaf.spi.Rows;
import dev.sheaf.spi.RunRecord;
import dev.sheaf.spi.Session;
import dev.sheaf.spi.StoredShape;
import dev.sheaf.spi.TableName;
import dev.sheaf.spi.TableState;
import dev.sheaf.spi.Target.Wait;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A run's connection to one table. */
final class SqlSession implements Session, History {
  private interface Work<T> {
    T run() throws SQLException;
  }

  /** How often a commit is tried that keeps meeting other transactions. */
  private static final int MOST_COMMITS = 8;

  private final Site site;
  private final LedgerTables ledger;
  private final TableState state;
  private final boolean readOnly;
  private boolean staged;

  /** Whether the open transaction has changed the table already, and added the rows. */
  private boolean inPlace;

  private SqlSession(Site site, boolean readOnly) throws SQLException {
    this.site = site;
    this.readOnly = readOnly;
    ledger = new LedgerTables(site);
    Dialect dialect = site.dialect();
    boolean hasRows = site.exists() && site.db().any(site.table().sql());
    Ledger stored = ledger.read();
    Map<String, Type> erased = new HashMap<>();
    for (ColumnRecord column : stored == null ? List.<ColumnRecord>of() : stored.columns()) {
      if (dialect.erases(column.type())) {
        erased.put(column.name(), column.type());
      }
    }
    List<TableState.LiveColumn> columns = new ArrayList<>();
    for (Dialect.CatalogColumn column : site.columns()) {
      Predicate<Type> declared = type -> column.sqlType().equalsIgnoreCase(dialect.sqlType(type));
      Type type =
          Optional.ofNullable(erased.get(column.name())).filter(declared).orElse(column.type());
      columns.add(new TableState.LiveColumn(column.name(), type, declared.test(type)));
    }
    state = new TableState(columns, hasRows, stored);
  }

  /** Takes over the connection. Without a wait, it takes no lock, and must change nothing. */
  static SqlSession open(Database database, Db db, TableName name, @Nullable Wait wait)
      throws SQLException {
    try {
      Table table = database.dialect().resolve(db, name);
      if (wait != null) {
        database.lock(db, table, wait);
        database.discard(db, table);
      }
      return new SqlSession(Site.of(database, db, table), wait == null);
    } catch (SQLException | RuntimeException e) {
      db.close();
      throw e;
    }
  }

  private <T> T attempt(Work<T> work) {
    try {
      return work.run();
    } catch (SQLException e) {
      throw SqlTarget.failure(site.database(), e);
    }
  }

  @Override
  public TableState state() {
    return state;
  }

  @Override
  public History history() {
    return this;
  }

  @Override
  public Map<Long, StoredShape> shapes() {
    return attempt(ledger::shapes);
  }

  @Override
  public List<RunRecord> runs(int most) {
    return attempt(() -> ledger.runs(most));
  }

  @Override
  public List<Reject> rejects(int most) {
    return attempt(() -> ledger.rejects(most));
  }

  /** The source column, or else one that no table has, which reads as NULL. */
  private static Column source(Lineage lineage) {
    return new Column(
        lineage.source().isEmpty() ? "_sheaf_no_source" : lineage.source(), Type.TEXT);
  }

  @Override
  public Map<String, Long> rowCounts(Lineage lineage) {
    Column source = source(lineage);
    String text = "coalesce(" + Db.quote(source.name()) + ", '')";
    String sql =
        "SELECT %s, count(*) FROM %s GROUP BY 1%s"
            .formatted(text, site.allRows(List.of(source)), site.apart(text));
    return attempt(() -> site.db().list(sql, row -> Map.entry(row.getString(1), row.getLong(2))))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  @Override
  public SortedMap<LocalDate, Long> rowsByDay(String column) {
    String sql =
        "SELECT %1$s, count(*) FROM %2$s WHERE %1$s IS NOT NULL GROUP BY 1"
            .formatted(Db.quote(column), site.allRows(List.of(new Column(column, Type.DATE))));
    SortedMap<LocalDate, Long> rows = new TreeMap<>();
    attempt(() -> site.db().list(sql, row -> Map.entry(row.getString(1), row.getLong(2))))
        .forEach(day -> rows.put(LocalDate.parse(day.getKey()), day.getValue()));
    return rows;
  }

  @Override
  public void readRows(
      Lineage lineage,
      Set<String> sources,
      List<Column> columns,
      Consumer<List<@Nullable Object>> rows) {
    List<Column> all = new ArrayList<>(Lineage.OF_FILES.columns());
    all.set(0, source(lineage));
    all.addAll(columns);
    attempt(
        () -> {
          Db db = site.db();
          db.begin();
          boolean everything = lineage.source().isEmpty();
          // A connection that only reads cannot list the sources in a temporary table.
          String wanted =
              everything || readOnly
                  ? "1 = 1"
                  : site.isAmong("kept." + Db.quote(lineage.source()), sources);
          db.eachValues(
              "SELECT * FROM %s WHERE %s ORDER BY 1, 2".formatted(site.allRows(all), wanted),
              site.dialect(),
              all.stream().map(Column::type).toList(),
              row -> {
                if (everything || (row.getFirst() != null && sources.contains(row.getFirst()))) {
                  rows.accept(row);
                }
              });
          if (!readOnly) {
            db.rollback();
          }
          return true;
        });
  }

  @Override
  public Fragment stage(Rows rows) {
    staged = true;
    inPlace = false;
    return attempt(
        () -> {
          List<Transfer> transfers = Transfer.claim(rows, site.database(), site.db());
          String name = site.database().stage(site.db(), site.table(), rows, !site.exists());
          if (!transfers.isEmpty()) {
            site.database().transfer(site.db(), name, transfers);
          }
          return new Fragment(name, rows.columns());
        });
  }

  @Override
  public Fragment stage(Rows rows, Supplier<Change> draft) {
    Database database = site.database();
    Change change = database.stagesInPlace() && site.exists() ? draft.get() : null;
    if (change == null || !SqlCommit.isPlain(site, change)) {
      return stage(rows);
    }
    staged = true;
    inPlace = true;
    Alterations alterations = site.dialect().alterations(site.db(), site.table());
    try {
      database.stageInPlace(
          site.db(), site.table(), rows, new SqlCommit(site, change, alterations)::makeRoom);
    } catch (SQLException e) {
      throw refused(e);
    }
    return new Fragment(site.table().sql(), rows.columns());
  }

  @Override
  public void unstage() {
    if (inPlace) {
      inPlace = false;
      rollBack();
    }
  }

  private void rollBack() {
    attempt(
        () -> {
          site.db().rollback();
          return true;
        });
  }

  @Override
  public Set<String> differences(Lineage lineage, Fragment fragment) {
    // A file that was only touched keeps its old modified time. JSON is compared as text.
    List<Column> columns =
        fragment.columns().stream()
            .filter(column -> !column.name().equals(Lineage.MODIFIED))
            .map(
                column ->
                    column.type().equals(Type.JSON) ? new Column(column.name(), Type.TEXT) : column)
            .toList();
    String source = lineage.source().isEmpty() ? "''" : Db.quote(lineage.source());
    String apart = lineage.source().isEmpty() ? "" : site.apart(source);
    StringJoiner values =
        new StringJoiner(", ", "", apart.isEmpty() ? "" : apart + " AS _sheaf_exact");
    for (Column column : columns) {
      String name = Db.quote(column.name());
      String value = site.dialect().cast(name, column.type());
      values.add(
          (name.equals(source) ? value : site.dialect().exact(value, column.type()))
              + " AS "
              + name);
    }
    String sql =
        "SELECT DISTINCT %s FROM (SELECT %s FROM %s EXCEPT SELECT %2$s FROM %4$s) missing"
            .formatted(source + apart, values, fragment.name(), site.allRows(columns));
    return new HashSet<>(attempt(() -> site.db().texts(sql)));
  }

  @Override
  public Map<String, Digest> replaced(Overlap overlap, String cursor, String hashing) {
    return attempt(() -> new Overlaps(site, overlap).digests(cursor, hashing));
  }

  @Override
  public boolean isTable(Origin origin) {
    return origin instanceof SqlSource source
        && site.table().equals(source.table())
        && source.snapshot().instance.equals(attempt(() -> site.database().instance(site.db())));
  }

  @Override
  public List<String> describe(List<Column> columns, List<ColumnChange> changes) {
    Ddl ddl = new Ddl(site.dialect());
    String table = Db.quote(site.table().schema()) + "." + Db.quote(site.table().name());
    return site.exists()
        ? ddl.alter(table, changes)
        : List.of("CREATE TABLE " + table + ddl.definition(columns));
  }

  @Override
  public Committed commit(Change change) {
    for (int attempt = 1; ; attempt++) {
      try {
        return commitOnce(change);
      } catch (SQLException e) {
        if (attempt == MOST_COMMITS || !site.database().isConflict(e)) {
          throw refused(e);
        }
      }
      rollBack();
      LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(50_000_000L << attempt));
    }
  }

  /** Throws {@link SQLException} only if nothing was committed. */
  private Committed commitOnce(Change change) throws SQLException {
    Alterations alterations = site.dialect().alterations(site.db(), site.table());
    site.db().begin();
    if (!alterations.isTransactional()) {
      ledger.create();
    }
    long superseded = inPlace ? 0 : new SqlCommit(site, change, alterations).apply();
    alterations.seal();
    // As late as can be, since other tables' runs wait for it.
    if (alterations.isTransactional()) {
      ledger.create();
    }
    ledger.write(change);
    site.database().confirmLock(site.db());
    try {
      site.db().commit();
    } catch (SQLException e) {
      if (site.database().leavesOutcomeOpen(e)) {
        staged = false;
        throw SheafException.unknown(
            site.database().description()
                + ": no answer to the commit, so it may or may not have happened: "
                + SqlTarget.reason(e),
            e);
      }
      throw e;
    }
    try {
      alterations.finish();
    } catch (SQLException e) {
      throw SheafException.unknown(
          "%s: the ledger is committed, but the last change to table %s may not have happened: %s"
              .formatted(site.database().description(), site.table().name(), SqlTarget.reason(e)),
          e);
    }
    return new Committed(superseded, LedgerTables.REJECTS, List.of());
  }

  private SheafException refused(SQLException cause) {
    return SheafException.failed(
        "table "
            + site.table().name()
            + " in "
            + site.database().description()
            + ": "
            + SqlTarget.reason(cause),
        SqlTarget.hint(cause),
        cause);
  }

  @Override
  public void close() {
    try (Db db = site.db()) {
      if (staged) {
        db.rollback();
        site.database().discard(db, site.table());
      }
    } catch (SQLException e) {
      // The outcome of the run is settled, and the next one clears whatever is left.
    }
  }
}

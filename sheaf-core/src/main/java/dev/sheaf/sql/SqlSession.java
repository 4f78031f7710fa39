package dev.sheaf.sql;

import dev.sheaf.SheafException;
import dev.sheaf.schema.Column;
import dev.sheaf.spi.Change;
import dev.sheaf.spi.ColumnChange;
import dev.sheaf.spi.History;
import dev.sheaf.spi.Lineage;
import dev.sheaf.spi.Reject;
import dev.sheaf.spi.Rows;
import dev.sheaf.spi.RunRecord;
import dev.sheaf.spi.Session;
import dev.sheaf.spi.StoredShape;
import dev.sheaf.spi.TableName;
import dev.sheaf.spi.TableState;
import dev.sheaf.spi.Target.Wait;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A run's connection to one table. */
final class SqlSession implements Session, History {
  private interface Work<T> {
    T run() throws SQLException;
  }

  private final Site site;
  private final LedgerTables ledger;
  private final TableState state;
  private boolean staged;

  private SqlSession(Site site) throws SQLException {
    this.site = site;
    ledger = new LedgerTables(site);
    List<TableState.LiveColumn> columns = new ArrayList<>();
    for (Dialect.CatalogColumn column : site.columns()) {
      columns.add(
          new TableState.LiveColumn(
              column.name(),
              column.type(),
              column.sqlType().equalsIgnoreCase(site.dialect().sqlType(column.type()))));
    }
    state =
        new TableState(columns, site.exists() && site.db().any(site.table().sql()), ledger.read());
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
      return new SqlSession(Site.of(database, db, table));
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

  @Override
  public Map<String, Long> rowCounts() {
    Map<String, Long> counts = new HashMap<>();
    String source = Db.quote(Lineage.SOURCE);
    return attempt(
        () -> {
          for (Map.Entry<String, Long> count :
              site.db()
                  .list(
                      "SELECT coalesce("
                          + source
                          + ", ''), count(*) FROM "
                          + site.allRows(Lineage.COLUMNS.subList(0, 1))
                          + " GROUP BY 1",
                      row -> Map.entry(row.getString(1), row.getLong(2)))) {
            counts.put(count.getKey(), count.getValue());
          }
          return counts;
        });
  }

  @Override
  public void readRows(
      Set<String> sources, List<Column> columns, Consumer<List<@Nullable Object>> rows) {
    attempt(
        () -> {
          Db db = site.db();
          db.begin();
          String sql =
              "SELECT * FROM "
                  + site.allRows(columns)
                  + " WHERE "
                  + site.isAmong(Db.quote(Lineage.SOURCE), sources)
                  + " ORDER BY "
                  + Db.quote(List.of(Lineage.SOURCE, Lineage.INDEX));
          List<JdbcValues> values = new ArrayList<>(1);
          db.each(
              sql,
              row -> {
                if (values.isEmpty()) {
                  values.add(new JdbcValues(row.getMetaData()));
                }
                rows.accept(values.getFirst().read(row));
                return true;
              });
          db.rollback();
          return true;
        });
  }

  @Override
  public Fragment stage(Rows rows) {
    staged = true;
    return attempt(
        () ->
            new Fragment(
                site.database().stage(site.db(), site.table(), rows, !site.exists()),
                rows.columns()));
  }

  @Override
  public Set<String> differences(Fragment fragment, Set<String> sources) {
    // A file that was only touched keeps its old modified time.
    List<Column> columns =
        fragment.columns().stream()
            .filter(column -> !column.name().equals(Lineage.MODIFIED))
            .toList();
    String source = Db.quote(Lineage.SOURCE);
    return attempt(
        () -> {
          site.db().begin();
          String missing =
              "SELECT "
                  + Db.names(columns)
                  + " FROM "
                  + fragment.name()
                  + " EXCEPT ALL SELECT * FROM "
                  + site.allRows(columns);
          return new HashSet<>(
              site.db()
                  .texts(
                      "SELECT DISTINCT "
                          + source
                          + " FROM ("
                          + missing
                          + ") missing WHERE "
                          + site.isAmong(source, sources)));
        });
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
    long superseded;
    try {
      site.db().begin();
      superseded = new SqlCommit(site, change).apply();
      ledger.write(change);
    } catch (SQLException e) {
      throw refused(e);
    }
    try {
      site.db().connection().commit();
    } catch (SQLException e) {
      if (site.database().leavesOutcomeOpen(e)) {
        staged = false;
        throw SheafException.unknown(
            site.database().description()
                + ": no answer to the commit, so it may or may not have happened: "
                + SqlTarget.reason(e),
            e);
      }
      throw refused(e);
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

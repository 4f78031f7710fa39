package dev.sheaf.sql;

import dev.sheaf.schema.Column;
import dev.sheaf.schema.Type;
import dev.sheaf.spi.Change;
import dev.sheaf.spi.ColumnChange;
import dev.sheaf.spi.History.Overlap;
import dev.sheaf.spi.Lineage;
import dev.sheaf.sql.Dialect.CatalogColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Applies a change to a table's columns and rows, within one transaction. */
final class SqlCommit {
  private final Site site;
  private final Change change;
  private final Db db;
  private final Alterations alterations;
  private final Lineage lineage;
  private final String table;
  private final String staged;

  /** Superseded rows do not outlive a table that was dropped or emptied. */
  private final boolean hasShadow;

  SqlCommit(Site site, Change change, Alterations alterations) {
    this.alterations = alterations;
    this.site = site;
    this.change = change;
    db = site.db();
    lineage = Lineage.of(change.ledger().settings());
    table = site.table().sql();
    staged = change.rows().name();
    hasShadow = site.hasShadow() && !change.ledger().reset();
  }

  /**
   * True if a change to a table that exists only needs {@link #makeRoom}, and then its rows added
   * to the table.
   */
  static boolean isPlain(Site site, Change change) {
    return !site.hasShadow() && change.key().isEmpty();
  }

  void makeRoom() throws SQLException {
    alterations.expect(change);
    reshape(new Guards(site, change));
    move();
  }

  /** Gives how many more rows than before are superseded. */
  long apply() throws SQLException {
    alterations.expect(change);
    if (site.hasShadow() && !hasShadow) {
      db.execute("DROP TABLE " + site.shadow().sql());
    }
    Guards guards = new Guards(site, change);
    // A union's sources come with one row for each key already.
    boolean keyed = !change.key().isEmpty() && !change.ledger().settings().isUnion();
    List<Column> columns = change.rows().columns();
    if (keyed) {
      site.database().prepareToMerge(db);
    }
    if (keyed && !hasShadow) {
      alterations.create(site.shadow(), columns);
    }
    if (!site.exists()) {
      String published = alterations.publish(staged, site.table(), columns);
      return keyed ? new KeyMerge(site, published, change, guards, hasShadow).settleAll() : 0;
    }
    reshape(guards);
    move();
    long superseded = 0;
    if (keyed) {
      superseded = new KeyMerge(site, table, change, guards, hasShadow).addStaged();
    } else {
      if (hasShadow) {
        absorb(site.shadow().sql());
        alterations.drop(site.shadow());
      }
      absorb(staged);
    }
    alterations.dropStaged(staged);
    return superseded;
  }

  private void absorb(String other) throws SQLException {
    db.execute(
        "INSERT INTO %s (%2$s) SELECT %2$s FROM %3$s"
            .formatted(table, Db.names(change.rows().columns()), other));
  }

  /** Conditions on a row, called {@code t}, any of which has it deleted. None is ever NULL. */
  private List<String> doomed(Site now, List<ColumnChange> pending) throws SQLException {
    Change.Removal removal = change.removal();
    if (removal.everything() || (lineage.source().isEmpty() && !removal.sources().isEmpty())) {
      return List.of("1 = 1");
    }
    List<String> doomed = new ArrayList<>();
    if (!removal.sources().isEmpty()) {
      doomed.add(site.isAmong("t." + Db.quote(lineage.source()), removal.sources()));
    }
    if (removal.byKey()) {
      doomed.add(
          new Overlaps(now, new Overlap(change.rows(), lineage, change.key(), pending))
              .condition());
    }
    return doomed;
  }

  private void reshape(Guards guards) throws SQLException {
    List<String> doomed = doomed(site, change.columns());
    if (change.columns().stream().anyMatch(ColumnChange.Retype.class::isInstance)) {
      site.dialect().useUtc(db);
    }
    for (String condition : doomed) {
      // Asked to replace the rows of a table that is not yet Sheaf's, the user expects them gone.
      guards.checkDelete(condition, !(change.removal().everything() && change.ledger().reset()));
    }
    guards.checkColumns(site.table(), site.columns(), doomed);
    if (hasShadow) {
      guards.checkColumns(site.shadow(), site.shadowColumns(), doomed);
      alterations.prepare(site.shadow(), shadowChanges());
    }
    alterations.prepare(site.table(), change.columns());
    if (!alterations.isTransactional()
        && change.columns().stream().anyMatch(ColumnChange.Rename.class::isInstance)) {
      doomed =
          doomed(
              Site.of(site.database(), db, site.table()),
              change.columns().stream().filter(ColumnChange.Retype.class::isInstance).toList());
    }
    alterations.reshape(site.table(), doomed, change.columns());
    if (hasShadow) {
      alterations.reshape(site.shadow(), doomed, shadowChanges());
    }
  }

  /** The changes that concern columns which the shadow has, and then whatever it still lacks. */
  private List<ColumnChange> shadowChanges() {
    Set<String> before =
        new HashSet<>(site.shadowColumns().stream().map(CatalogColumn::name).toList());
    Set<String> gone = new HashSet<>();
    Set<String> renamed = new HashSet<>();
    List<ColumnChange> changes = new ArrayList<>();
    for (ColumnChange next : change.columns()) {
      boolean applies =
          switch (next) {
            case ColumnChange.Drop drop -> before.contains(drop.name()) && gone.add(drop.name());
            case ColumnChange.Rename rename ->
                before.contains(rename.from())
                    && gone.add(rename.from())
                    && renamed.add(rename.to());
            case ColumnChange.Retype retype ->
                renamed.contains(retype.name()) || before.contains(retype.name());
            case ColumnChange.Add add -> false;
          };
      if (applies) {
        changes.add(next);
      }
    }
    before.removeAll(gone);
    for (Column column : change.rows().columns()) {
      if (!before.contains(column.name()) && !renamed.contains(column.name())) {
        changes.add(new ColumnChange.Add(column));
      }
    }
    return changes;
  }

  private void move() throws SQLException {
    List<String> settings = new ArrayList<>();
    if (!lineage.source().isEmpty()) {
      settings.add(Db.quote(lineage.source()) + " = m.new_source");
    }
    if (lineage.includes(Lineage.MODIFIED)) {
      settings.add(Db.quote(Lineage.MODIFIED) + " = m.modified");
    }
    if (!change.moves().isEmpty() && !settings.isEmpty()) {
      String moves = moves(site, change);
      String match =
          lineage.source().isEmpty()
              ? "1 = 1"
              : site.sameText("t." + Db.quote(lineage.source()), "m.old_source");
      for (String target : hasShadow ? List.of(table, site.shadow().sql()) : List.of(table)) {
        db.execute(site.dialect().update(target, String.join(", ", settings), moves, match));
      }
    }
  }

  /** A temporary table of the change's moves. */
  static String moves(Site site, Change change) throws SQLException {
    List<Column> definition =
        List.of(
            new Column("old_source", Type.TEXT),
            new Column("new_source", Type.TEXT),
            new Column("modified", Type.TIMESTAMPTZ));
    return site.temporary(
        definition,
        change.moves().stream()
            .map(move -> List.<Object>of(move.from(), move.to(), move.modified()))
            .iterator());
  }
}

package dev.sheaf.sql;

import dev.sheaf.schema.Column;
import dev.sheaf.schema.Type;
import dev.sheaf.spi.Change;
import dev.sheaf.spi.ColumnChange;
import dev.sheaf.spi.Lineage;
import dev.sheaf.sql.Dialect.CatalogColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Applies a change to a table's columns and rows, within one transaction. */
final class SqlCommit {
  private static final String SOURCE = Db.quote(Lineage.SOURCE);

  private final Site site;
  private final Change change;
  private final Db db;
  private final String table;
  private final String staged;
  private final String columns;

  SqlCommit(Site site, Change change) {
    this.site = site;
    this.change = change;
    db = site.db();
    table = site.table().sql();
    staged = change.rows().name();
    columns = Db.names(change.rows().columns());
  }

  /** Gives how many more rows than before are superseded. */
  long apply() throws SQLException {
    // Superseded rows do not outlive a table that was dropped or emptied.
    boolean hasShadow = site.hasShadow() && !change.ledger().reset();
    if (site.hasShadow() && !hasShadow) {
      db.execute("DROP TABLE " + site.shadow().sql());
    }
    Guards guards = new Guards(site, change);
    KeyMerge merge = new KeyMerge(site, change, guards, hasShadow);
    if (!site.exists()) {
      db.execute("ALTER TABLE " + staged + " RENAME TO " + Db.quote(site.table().name()));
      return change.key().isEmpty() ? 0 : merge.settleAll();
    }
    reshape(guards, hasShadow);
    move(hasShadow);
    long superseded = 0;
    if (change.key().isEmpty()) {
      db.execute(
          "INSERT INTO " + table + " (" + columns + ") SELECT " + columns + " FROM " + staged);
      if (hasShadow) {
        db.execute(
            "INSERT INTO "
                + table
                + " ("
                + columns
                + ") SELECT "
                + columns
                + " FROM "
                + site.shadow().sql());
        db.execute("DROP TABLE " + site.shadow().sql());
      }
    } else {
      superseded = merge.addStaged();
    }
    db.execute("DROP TABLE " + staged);
    return superseded;
  }

  private void reshape(Guards guards, boolean hasShadow) throws SQLException {
    Change.Removal removal = change.removal();
    String doomed =
        removal.everything()
            ? "TRUE"
            : removal.sources().isEmpty() ? "" : site.isAmong(SOURCE, removal.sources());
    if (change.columns().stream().anyMatch(ColumnChange.Retype.class::isInstance)) {
      site.dialect().useUtc(db);
    }
    // Asked to replace the rows of a table that is not yet Sheaf's, the user expects them gone.
    if (!doomed.isEmpty()) {
      guards.checkDelete(doomed, !(removal.everything() && change.ledger().reset()));
    }
    guards.checkColumns(site.table(), site.columns(), doomed);
    site.dialect().reshape(db, site.table(), doomed, change.columns());
    if (hasShadow) {
      guards.checkColumns(site.shadow(), site.shadowColumns(), doomed);
      site.dialect().reshape(db, site.shadow(), doomed, shadowChanges());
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

  private void move(boolean hasShadow) throws SQLException {
    if (!change.moves().isEmpty()) {
      String moves = moves(site, change);
      for (String target : hasShadow ? List.of(table, site.shadow().sql()) : List.of(table)) {
        db.execute(
            "UPDATE "
                + target
                + " t SET "
                + SOURCE
                + " = m.new_source, "
                + Db.quote(Lineage.MODIFIED)
                + " = m.modified FROM "
                + moves
                + " m WHERE t."
                + SOURCE
                + " = m.old_source");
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

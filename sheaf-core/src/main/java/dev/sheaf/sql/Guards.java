package dev.sheaf.sql;

import dev.sheaf.SheafException;
import dev.sheaf.schema.Column;
import dev.sheaf.spi.Change;
import dev.sheaf.spi.ColumnChange;
import dev.sheaf.sql.Dialect.CatalogColumn;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Stops a commit that would cost the user values which Sheaf did not load. */
final class Guards {
  private final Site site;
  private final Change change;
  private final Db db;

  /** The old names of renamed columns, by their new ones. */
  private final Map<String, String> oldNames = new HashMap<>();

  Guards(Site site, Change change) {
    this.site = site;
    this.change = change;
    db = site.db();
    for (ColumnChange next : change.columns()) {
      if (next instanceof ColumnChange.Rename rename) {
        oldNames.put(rename.to(), rename.from());
      }
    }
  }

  private String oldName(String name) {
    return oldNames.getOrDefault(name, name);
  }

  /**
   * Checks that deleting rows of the table, called {@code t}, loses nothing else.
   *
   * @param ownValuesCount whether values in the user's own columns are to be kept
   */
  void checkDelete(String doomed, boolean ownValuesCount) throws SQLException {
    String table = site.table().name();
    String rows = site.table().sql() + " t WHERE " + doomed;
    for (Dialect.Cascade cascade :
        site.exists() ? site.dialect().cascades(db, site.table()) : List.<Dialect.Cascade>of()) {
      if (db.any(
          "%s AND EXISTS (SELECT 1 FROM %s child WHERE %s)"
              .formatted(rows, cascade.table(), cascade.condition()))) {
        throw SheafException.failed(
            "table " + table + ": replacing its rows would cascade to " + cascade.table(),
            "drop that foreign key, or give --mode add to load only new files");
      }
    }
    Set<String> sheafs = new HashSet<>();
    for (Column column : change.rows().columns()) {
      sheafs.add(oldName(column.name()));
    }
    for (ColumnChange next : change.columns()) {
      sheafs.add(next instanceof ColumnChange.Drop drop ? drop.name() : "");
    }
    change.ledger().columns().stream()
        .filter(column -> !column.headers().isEmpty())
        .forEach(column -> sheafs.add(oldName(column.name())));
    for (CatalogColumn column : ownValuesCount ? site.columns() : List.<CatalogColumn>of()) {
      String name = Db.quote(column.name());
      // A value that a new row would get again is not lost.
      String differs =
          column.fallback().isEmpty()
              ? ""
              : " AND (%s = (%s)) IS NOT TRUE".formatted(name, column.fallback());
      if (!sheafs.contains(column.name())
          && !column.generated()
          && db.any(rows + " AND " + name + " IS NOT NULL" + differs)) {
        throw SheafException.failed(
            "table "
                + table
                + ": replacing rows would erase their values in your own column "
                + column.name(),
            "keep such values in a table of your own, or set them to NULL to let them go; --mode"
                + " add loads only new files");
      }
    }
  }

  /** Checks that the rows which stay keep their values through each retype. */
  void checkColumns(Table table, List<CatalogColumn> columns, List<String> doomed)
      throws SQLException {
    String staying = table.sql() + " t WHERE " + Ddl.noneOf(doomed) + " AND ";
    for (ColumnChange next : change.columns()) {
      if (next instanceof ColumnChange.Retype retype
          && !retype.to().isText()
          && !(retype.to().isHeldAsText() && retype.to().equals(retype.from()))) {
        for (CatalogColumn column : columns) {
          String name = Db.quote(column.name());
          String changed =
              Ddl.isCastable(retype)
                  ? site.dialect().changes(name, column, retype.to())
                  : name + " IS NOT NULL";
          if (column.name().equals(oldName(retype.name()))
              && db.any(staying + "(" + changed + ")")) {
            throw SheafException.failed(
                "table "
                    + site.table().name()
                    + ": column "
                    + retype.name()
                    + " has values, not from Sheaf's files, that "
                    + retype.to().withArticle()
                    + " would not keep",
                "correct or delete those rows, or pin the column with --type");
          }
        }
      }
    }
  }
}

package dev.sheaf.sql.mysql;

import dev.sheaf.spi.ColumnChange;
import dev.sheaf.sql.Alterations;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.Table;
import java.sql.SQLException;
import java.util.List;

/**
 * Stops changes that the server would allow at the cost of the user's objects, or refuse too late.
 */
final class Dependents {
  // Each query takes a schema, a table and a column.
  private static final List<String> INDEXES =
      List.of(
          """
          SELECT concat('index ', index_name) FROM information_schema.statistics
          WHERE table_schema = ? AND table_name = ? AND column_name = ?
          """);

  private static final List<String> FOREIGN_KEYS =
      List.of(
          """
          SELECT concat('foreign key ', constraint_name) FROM information_schema.key_column_usage
          WHERE table_schema = ? AND table_name = ? AND column_name = ? AND referenced_table_name IS NOT NULL
          """,
          """
          SELECT concat('foreign key ', constraint_name, ' of ', table_name) FROM information_schema.key_column_usage
          WHERE referenced_table_schema = ? AND referenced_table_name = ? AND referenced_column_name = ?
          """);

  /** Only their text tells what they use. */
  private static final List<String> VIEWS_AND_TRIGGERS =
      List.of(
          """
          SELECT concat('view ', table_name) FROM information_schema.views
          WHERE locate(concat('`', ?, '`.`', ?, '`'), replace(view_definition, '"', '`'))
            AND locate(concat('.`', ?, '`'), replace(view_definition, '"', '`'))
          """,
          """
          SELECT concat('trigger ', trigger_name) FROM information_schema.triggers
          WHERE event_object_schema = ? AND event_object_table = ?
            AND locate(lower(concat('.', ?)), lower(replace(action_statement, '`', '')))
          """);

  private Dependents() {}

  static void check(Db db, Table table, List<ColumnChange> changes) throws SQLException {
    for (ColumnChange change : changes) {
      switch (change) {
        case ColumnChange.Drop drop -> {
          refuse(db, table, drop.name(), INDEXES);
          refuse(db, table, drop.name(), FOREIGN_KEYS);
          refuse(db, table, drop.name(), VIEWS_AND_TRIGGERS);
        }
        case ColumnChange.Rename rename -> refuse(db, table, rename.from(), VIEWS_AND_TRIGGERS);
        case ColumnChange.Retype retype -> {
          if (!retype.from().equals(retype.to())) {
            refuse(db, table, retype.name(), FOREIGN_KEYS);
          }
        }
        case ColumnChange.Add add -> {}
      }
    }
  }

  private static void refuse(Db db, Table table, String column, List<String> queries)
      throws SQLException {
    for (String sql : queries) {
      List<String> found = db.texts(sql, table.schema(), table.name(), column);
      if (!found.isEmpty()) {
        throw Alterations.blocked(table, found.getFirst(), null);
      }
    }
  }
}

package dev.sheaf.sql.postgres;

import dev.sheaf.SheafException;
import dev.sheaf.spi.ColumnChange;
import dev.sheaf.sql.Alterations;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.Ddl;
import dev.sheaf.sql.Dialect;
import dev.sheaf.sql.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Changes to PostgreSQL's tables, within the transaction. */
final class PostgresAlterations extends Alterations {
  PostgresAlterations(Dialect dialect, Db db) {
    super(dialect, db);
  }

  @Override
  public void reshape(Table table, List<String> doomed, List<ColumnChange> changes)
      throws SQLException {
    if (!changes.isEmpty()) {
      // Taken first: taking it after the delete's weaker lock could deadlock with a writer.
      db.execute("LOCK TABLE " + table.sql() + " IN ACCESS EXCLUSIVE MODE");
    }
    delete(table, doomed);
    List<String> statements = new ArrayList<>();
    String retype = "ALTER TABLE " + table.sql() + " ALTER COLUMN ";
    for (String statement : new Ddl(dialect).alter(table.sql(), changes)) {
      // Retypes in one statement rewrite the table once.
      boolean joins =
          statement.startsWith(retype)
              && !statements.isEmpty()
              && statements.getLast().startsWith(retype);
      statements.add(
          joins
              ? statements.removeLast() + ", ALTER COLUMN " + statement.substring(retype.length())
              : statement);
    }
    for (ColumnChange change : changes) {
      if (change instanceof ColumnChange.Drop drop) {
        refuseToDropIndexed(db, table, drop.name());
      }
    }
    for (String statement : statements) {
      db.execute(statement);
    }
  }

  /** Dropping a column drops its indexes and constraints without a word. */
  private static void refuseToDropIndexed(Db db, Table table, String column) throws SQLException {
    String sql =
        """
        SELECT pg_describe_object(d.classid, d.objid, 0) FROM pg_depend d
        JOIN pg_attribute a ON a.attrelid = d.refobjid AND a.attnum = d.refobjsubid
        WHERE d.refobjid = CAST(? AS regclass) AND a.attname = ? AND d.classid IN (CAST('pg_class' AS regclass), CAST('pg_constraint' AS regclass))
        """;
    List<String> dependents = db.texts(sql, table.sql(), column);
    if (!dependents.isEmpty()) {
      throw SheafException.failed(
          "table "
              + table.name()
              + ": no file fills column "
              + column
              + " any more, but "
              + dependents.getFirst()
              + " depends on it",
          "drop that, or give --schema add to keep the column");
    }
  }
}

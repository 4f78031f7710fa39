package dev.sheaf.sql.duckdb;

import dev.sheaf.spi.ColumnChange;
import dev.sheaf.sql.Alterations;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.Ddl;
import dev.sheaf.sql.Dialect;
import dev.sheaf.sql.Table;
import java.sql.SQLException;
import java.util.List;

/** Changes to DuckDB's tables, within the transaction. */
final class DuckDbAlterations extends Alterations {
  DuckDbAlterations(Dialect dialect, Db db) {
    super(dialect, db);
  }

  @Override
  public void reshape(Table table, List<String> doomed, List<ColumnChange> changes)
      throws SQLException {
    if (!changes.stream().allMatch(ColumnChange.Add.class::isInstance)) {
      new Rebuild(dialect, db, table).run(doomed, changes);
      return;
    }
    // In this order: an ALTER after a DELETE fails at the commit.
    for (String statement : new Ddl(dialect).alter(table.sql(), changes)) {
      db.execute(statement);
    }
    delete(table, doomed);
  }
}

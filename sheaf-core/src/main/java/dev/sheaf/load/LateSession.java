package dev.sheaf.load;

import dev.sheaf.schema.Column;
import dev.sheaf.spi.Change;
import dev.sheaf.spi.ColumnChange;
import dev.sheaf.spi.Rows;
import dev.sheaf.spi.Session;
import dev.sheaf.spi.TableName;
import dev.sheaf.spi.TableState;
import dev.sheaf.spi.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table in a target that is only created, and locked, once the table's columns are known. */
final class LateSession implements Session {
  /** Another run made the table first, so this one has to start again. It has written nothing. */
  static final class Overtaken extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Target target;
  private final TableName table;
  private final Target.Wait wait;
  private @Nullable Session session;

  LateSession(Target target, TableName table, Target.Wait wait) {
    this.target = target;
    this.table = table;
    this.wait = wait;
  }

  private Session open(List<Column> columns) {
    if (session == null) {
      target.createFor(columns.size());
      session = target.write(table, wait);
    }
    if (!session.state().equals(TableState.ABSENT)) {
      throw new Overtaken();
    }
    return session;
  }

  @Override
  public TableState state() {
    return TableState.ABSENT;
  }

  @Override
  public Fragment stage(Rows rows) {
    return open(rows.columns()).stage(rows);
  }

  @Override
  public List<String> describe(List<Column> columns, List<ColumnChange> changes) {
    return open(columns).describe(columns, changes);
  }

  @Override
  public Committed commit(Change change) {
    return open(change.rows().columns()).commit(change);
  }

  @Override
  public void close() {
    if (session != null) {
      session.close();
    }
  }
}

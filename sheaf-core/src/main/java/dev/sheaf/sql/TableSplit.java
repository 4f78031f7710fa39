package dev.sheaf.sql;

import dev.sheaf.schema.Cells;
import dev.sheaf.schema.Column;
import dev.sheaf.spi.Rows.Passage;
import dev.sheaf.spi.Split;
import dev.sheaf.sql.SourceDialect.SourceColumn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rows of a source, as text that goes through the same conversions as a file's, or as SQL for a
 * target that can take them directly. Unlike a file's split, it works only in its own process.
 */
final class TableSplit implements Split {
  private static final long serialVersionUID = 1;
  private static final int BATCH_BYTES = 256 << 10;

  final transient SqlSource source;

  private final transient List<SourceColumn> columns;
  private final String from;
  private final long bytes;

  TableSplit(SqlSource source, List<SourceColumn> columns, String from, long bytes) {
    this.source = source;
    this.columns = columns;
    this.from = from;
    this.bytes = bytes;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  /** A query that gives the staged columns in their types, if the database can do that exactly. */
  Optional<String> select(Passage passage, List<Column> staged) {
    Database database = source.snapshot().database;
    StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + from);
    for (int i = 0; i < staged.size(); i++) {
      int cell = passage.cells().get(i);
      Column column = staged.get(i);
      String value =
          cell == Passage.LABEL
              ? database.source().literal(passage.label())
              : cell == Passage.NULL
                  ? "NULL"
                  : column.type().isText()
                      ? columns.get(cell).text()
                      : columns.get(cell).castable();
      if (value.isEmpty()) {
        return Optional.empty();
      }
      select.add(database.dialect().cast(value, column.type()));
    }
    return Optional.of(select.toString());
  }

  @Override
  public Reader open(Cells cells, Rejects rejects) {
    try {
      return read(cells);
    } catch (SQLException e) {
      throw source.snapshot().failure(source.name(), e);
    }
  }

  Rows read(Cells cells) throws SQLException {
    SqlSnapshot.Lease lease = source.snapshot().lease();
    try {
      Statement statement = lease.db.streamingStatement();
      return new Rows(
          cells,
          lease,
          statement,
          statement.executeQuery(
              "SELECT "
                  + columns.stream().map(SourceColumn::text).collect(Collectors.joining(", "))
                  + " FROM "
                  + from));
    } catch (SQLException e) {
      lease.close();
      throw e;
    }
  }

  /** A row's line is its number in the result. */
  final class Rows implements Reader {
    private final Cells cells;
    private final SqlSnapshot.Lease lease;
    private final Statement statement;
    private final ResultSet result;
    private final List<@Nullable String> values = new ArrayList<>();
    private long number;
    private boolean finished;

    private Rows(Cells cells, SqlSnapshot.Lease lease, Statement statement, ResultSet result) {
      this.cells = cells;
      this.lease = lease;
      this.statement = statement;
      this.result = result;
    }

    @Override
    public boolean next() {
      cells.clear();
      try {
        while (!finished
            && cells.rows < Cells.MAX_ROWS
            && (cells.rows == 0 || cells.rawEnd[cells.rows - 1] < BATCH_BYTES)) {
          finished = !result.next();
          if (!finished) {
            add();
          }
        }
      } catch (SQLException e) {
        throw source.snapshot().failure(source.name(), e);
      }
      return cells.rows > 0;
    }

    private void add() throws SQLException {
      values.clear();
      for (int column = 1; column <= columns.size(); column++) {
        values.add(result.getString(column));
      }
      number++;
      cells.line[cells.rows] = number;
      cells.index[cells.rows] = number;
      cells.add(values);
    }

    @Override
    public void close() {
      try (lease) {
        statement.close();
      } catch (SQLException e) {
        // All that was wanted has been read.
      }
    }
  }
}

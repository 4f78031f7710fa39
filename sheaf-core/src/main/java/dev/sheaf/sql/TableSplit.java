package dev.sheaf.sql;

import dev.sheaf.schema.CellWriter;
import dev.sheaf.schema.Cells;
import dev.sheaf.schema.Column;
import dev.sheaf.spi.Rows.Passage;
import dev.sheaf.spi.Split;
import dev.sheaf.sql.SourceDialect.SourceColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Rows of a source, as text that goes through the same conversions as a file's, or as SQL for a
 * target that can take them directly. Unlike a file's split, it works only in its own process.
 */
final class TableSplit implements Split {
  private static final long serialVersionUID = 1;

  /** From this size on, a source is worth a connection of its own. */
  private static final int LARGE_BYTES = 4 << 20;

  final transient SqlSource source;
  final String from;

  private final transient List<SourceColumn> columns;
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

  /** The staged columns in SQL, if the database can give them exactly. */
  Optional<List<Transfer.Value>> values(Passage passage, List<Column> staged) {
    Database database = source.snapshot().database;
    List<Transfer.Value> values = new ArrayList<>();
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
      values.add(
          new Transfer.Value(column.name(), cell, database.dialect().cast(value, column.type())));
    }
    return Optional.of(values);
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
    SqlSnapshot snapshot = source.snapshot();
    SourceDialect dialect = snapshot.database.source();
    Optional<TextRows> stream =
        bytes < LARGE_BYTES ? Optional.empty() : dialect.stream(snapshot::join, columns, from);
    if (stream.isPresent()) {
      return new Rows(cells, stream.get(), null);
    }
    SqlSnapshot.Lease lease = snapshot.lease();
    try {
      return new Rows(cells, dialect.read(lease.db, columns, from), lease);
    } catch (SQLException e) {
      lease.close();
      throw e;
    }
  }

  /** A row's line is its number in the result. */
  final class Rows implements Reader {
    private final Cells cells;
    private final CellWriter writer;
    private final TextRows rows;
    private final SqlSnapshot.@Nullable Lease lease;
    private long number;
    private boolean finished;

    private Rows(Cells cells, TextRows rows, SqlSnapshot.@Nullable Lease lease) {
      this.cells = cells;
      this.rows = rows;
      this.lease = lease;
      writer = new CellWriter(cells);
    }

    @Override
    public boolean next() {
      writer.clear();
      try {
        while (!finished && !writer.isFull()) {
          number++;
          writer.startRow(columns.size(), number, number);
          finished = !rows.next(writer);
          if (!finished) {
            writer.endRow();
          }
        }
      } catch (SQLException e) {
        throw source.snapshot().failure(source.name(), e);
      }
      return cells.rows > 0;
    }

    @Override
    public void close() {
      try (lease) {
        rows.close();
      } catch (SQLException e) {
        // All that was wanted has been read.
      }
    }
  }
}

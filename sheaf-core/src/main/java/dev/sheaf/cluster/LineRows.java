package dev.sheaf.cluster;

import dev.sheaf.schema.Batch;
import dev.sheaf.schema.Cells;
import dev.sheaf.schema.Column;
import dev.sheaf.schema.Type;
import dev.sheaf.schema.Vector;
import dev.sheaf.spi.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines that have a key, as the rows of the table {@code data}. */
record LineRows(LineReader lines, List<Column> columns) implements Rows {
  /** Name, value, the fields, and each line's place in the input. */
  static List<Column> columns(ClusterJob job) {
    List<Column> columns = new ArrayList<>();
    job.keyColumns().forEach(name -> columns.add(new Column(name, Type.TEXT)));
    columns.add(1, new Column("value", Type.TEXT));
    columns.add(new Column(Query.PLACE, Type.INTEGER));
    return columns;
  }

  @Override
  public int parallelism() {
    return Cluster.THREADS;
  }

  @Override
  public Cursor cursor() {
    return new Cursor() {
      private final Chunk chunk = lines.newChunk();
      private int taken;

      @Override
      public @Nullable Batch next() {
        try {
          while (taken == chunk.lines) {
            if (!lines.next(chunk)) {
              return null;
            }
            taken = 0;
          }
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        int count = Math.min(chunk.lines - taken, Cells.MAX_ROWS);
        taken += count;
        return batch(chunk, taken - count, count);
      }

      @Override
      public void close() {}
    };
  }

  private Batch batch(Chunk chunk, int from, int count) {
    List<Vector> vectors = new ArrayList<>();
    for (int column = 0; column < columns.size() - 1; column++) {
      // A chunk has the line first, and the table has the name first.
      int inChunk = column < 2 ? 1 - column : column;
      Vector.Texts texts =
          new Vector.Texts(chunk.data, new int[count], new int[count], new long[count / 64 + 1]);
      for (int row = 0; row < count; row++) {
        int start = chunk.start(from + row, inChunk);
        texts.starts()[row] = Math.max(start, 0);
        texts.ends()[row] = Math.max(chunk.end(from + row, inChunk), 0);
        texts.nulls()[row >>> 6] |= start < 0 ? 1L << row : 0;
      }
      vectors.add(texts);
    }
    long[] places = new long[count];
    for (int row = 0; row < count; row++) {
      places[row] = chunk.linesBefore + from + row;
    }
    vectors.add(new Vector.Longs(places, new long[count / 64 + 1]));
    return new Batch(count, vectors);
  }
}

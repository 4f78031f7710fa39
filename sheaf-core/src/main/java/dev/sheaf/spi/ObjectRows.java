package dev.sheaf.spi;

import dev.sheaf.schema.Batch;
import dev.sheaf.schema.Cells;
import dev.sheaf.schema.Column;
import dev.sheaf.schema.Values;
import dev.sheaf.schema.Vector;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of strings, longs and instants, such as the ledger's. */
public record ObjectRows(List<Column> columns, Iterator<List<Object>> rows) implements Rows {
  private static final int BATCH_CHARS = 1 << 20;

  @Override
  public int parallelism() {
    return 1;
  }

  @Override
  public Cursor cursor() {
    return new Cursor() {
      @Override
      public @Nullable Batch next() {
        List<List<Object>> taken = take();
        List<Vector> vectors = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
          List<Object> values = new ArrayList<>(taken.size());
          for (List<Object> row : taken) {
            values.add(row.get(column));
          }
          vectors.add(Values.vector(columns.get(column).type(), values));
        }
        return taken.isEmpty() ? null : new Batch(taken.size(), vectors);
      }

      @Override
      public void close() {}
    };
  }

  private synchronized List<List<Object>> take() {
    List<List<Object>> taken = new ArrayList<>();
    for (long chars = 0; taken.size() < Cells.MAX_ROWS && chars < BATCH_CHARS && rows.hasNext(); ) {
      taken.add(rows.next());
      for (Object value : taken.getLast()) {
        chars += value instanceof String text ? text.length() : 0;
      }
    }
    return taken;
  }
}

package dev.sheaf.spi;

import dev.sheaf.schema.Batch;
import dev.sheaf.schema.Column;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Typed rows for a writer to pull, once. */
public interface Rows {
  List<Column> columns();

  /** How many threads are worth using. With one, the rows come in order. */
  int parallelism();

  /** A cursor for one thread. Cursors share the rows between them. */
  Cursor cursor();

  /** Shows a few batches from across the rows, for choices that affect only speed. Uses none up. */
  default void sample(Consumer<Batch> viewer) {}

  /** The splits that need no conversion, which a writer may take in some faster way of its own. */
  default List<Passage> passages() {
    return List.of();
  }

  /**
   * Such a split.
   *
   * @param cells for each column: the position of its values in the split, or one of the constants
   * @param claim takes the split from the cursors, before any is opened, and gives whom to tell how
   *     many rows it had
   */
  record Passage(Split split, List<Integer> cells, String label, Supplier<LongConsumer> claim) {
    public static final int NULL = -1;
    public static final int LABEL = -2;
  }

  /** Closing a cursor twice does no harm. */
  interface Cursor extends AutoCloseable {
    /** The next batch, never empty; null at the end. */
    @Nullable Batch next();

    @Override
    void close();
  }
}

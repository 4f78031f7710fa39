package dev.sheaf.spi;

import dev.sheaf.schema.Batch;
import dev.sheaf.schema.Column;
import java.util.List;
import java.util.function.Consumer;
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

  /** Closing a cursor twice does no harm. */
  interface Cursor extends AutoCloseable {
    /** The next batch, never empty; null at the end. */
    @Nullable Batch next();

    @Override
    void close();
  }
}

package dev.sheaf.spi;

import dev.sheaf.schema.Grammar;
import java.io.IOException;

/** A way in which files are written. Found through {@link java.util.ServiceLoader}. */
public interface Format {
  /** The name that {@code --format} takes. */
  String name();

  /**
   * Reads every value of a unit, in memory that does not grow with it. Called from many threads.
   *
   * @throws IOException if the unit cannot be read to its end; it then gives no rows
   */
  Learned learn(Unit unit, ReadOptions options, Grammar grammar, Tasks tasks) throws IOException;
}

package dev.sheaf.bench;

import java.io.IOException;

/** One side of a comparison. */
interface Loader {
  /**
   * Returns the command to time, which must leave the input in {@link Database#TABLE}. The database
   * starts empty; whatever this method does to it is not timed.
   */
  Command prepare(Tools tools, Input input, Database database) throws IOException;
}

package dev.sheaf.spi;

import dev.sheaf.schema.Cells;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;

/** A piece of a unit that can be read on its own, any number of times. */
public interface Split extends Serializable {
  /** About how many stored bytes it covers. */
  long bytes();

  /** Starts reading into {@code cells}, which the reader may use until it is closed. */
  Reader open(Cells cells, Rejects rejects) throws IOException;

  /** Gives a split's data rows, each with a cell for every header, and with its line and index. */
  interface Reader extends Closeable {
    /**
     * Fills the cells with the next rows, perhaps none. False at the end.
     *
     * @throws IOException also if the content is not what was learned
     */
    boolean next() throws IOException;
  }

  /** Hears of the records that do not become rows. */
  interface Rejects {
    /** The reason given for titles, totals and notes. They do not count as rejections. */
    String NOT_DATA = "not data";

    void add(long line, String reason, String raw);
  }
}

package dev.sheaf.format.delimited;

import dev.sheaf.format.lines.Window;
import dev.sheaf.schema.Bytes;
import dev.sheaf.schema.Cells;

/**
 * The fast loop of a {@link Scanner}: takes well-formed records by following their {@link Marks}.
 */
final class WellFormedScanner {
  /** Keeps a batch's cells in the processor's cache. */
  static final int BOUNDS_BUDGET = 128 << 10;

  private final Window window;
  private final Cells cells;
  private final Dialect dialect;
  private final RecordParser parser;
  private final byte delimiter;
  private final int narrowest;
  private final int widest;
  private final Marks marks;

  /** Of the record being scanned: its lines, and how much of the bounds its quoted cells reach. */
  private int lines;

  private int quotedUsed;

  /** The dialect must be one that this {@link #reads}. */
  WellFormedScanner(
      Window window, Dialect dialect, RecordParser parser, int narrowest, int widest) {
    this.window = window;
    this.dialect = dialect;
    this.parser = parser;
    this.narrowest = narrowest;
    this.widest = widest;
    cells = window.cells;
    delimiter = dialect.delimiter().isEmpty() ? Dialect.NONE : (byte) dialect.delimiter().charAt(0);
    marks = new Marks(delimiter, dialect.quote(), dialect.escape());
  }

  static boolean reads(Dialect dialect) {
    String text = dialect.delimiter();
    return (text.isEmpty() || (text.length() == 1 && text.charAt(0) < 128))
        && !dialect.escapesUnquoted()
        && !(dialect.skipsSpaces() && text.equals(" "));
  }

  /** Call when the window may hold other text. */
  void forget() {
    marks.forget();
  }

  /**
   * Adds the records that start before the stop. False if it stopped at one that it does not take.
   */
  boolean scan(int stop, int mostRows) {
    int row = cells.rows;
    int at = window.at;
    while (row < mostRows && at < stop && cells.used < BOUNDS_BUDGET) {
      // A step may add a cell for each of its bytes.
      cells.reserve(2 * (widest + Marks.STEP + 2));
      at = record(at, row);
      if (at < 0) {
        return false;
      }
      window.at = at;
      cells.rows = ++row;
    }
    return true;
  }

  private int record(int start, int row) {
    byte[] data = cells.data;
    int[] bounds = cells.bounds;
    int used = cells.used;
    int most = used + 2 * widest;
    int at = start;
    lines = 1;
    bounds[used] = start;
    while (used < most) {
      marks.reach(at, window);
      long delimiters = marks.delimiters(at);
      long stops = marks.stops(at) & ~delimiters;
      for (long ends = delimiters & (stops - 1) & ~stops; ends != 0; ends &= ends - 1) {
        int end = at + Long.numberOfTrailingZeros(ends);
        bounds[used + 1] = end;
        bounds[used + 2] = end + 1;
        used += 2;
      }
      if (stops == 0) {
        at += Marks.STEP;
        continue;
      }
      at += Long.numberOfTrailingZeros(stops);
      if (data[at] == '\n' || data[at] == '\r') {
        bounds[used + 1] = at;
        return endRecord(start, at, used + 2, row);
      } else if (data[at] == dialect.quote() && at == cellStart(used)) {
        at = quotedCells(at, used, most);
        used = quotedUsed;
        if (at < 0 || data[at] != delimiter) {
          return at < 0 ? at : endRecord(start, at, used, row);
        }
        bounds[used] = at + 1;
      }
      at++;
    }
    return -1;
  }

  /** Takes the quoted cells that stand in a row. Gives the position after the last, or -1. */
  private int quotedCells(int first, int used, int most) {
    byte[] data = cells.data;
    int[] bounds = cells.bounds;
    byte quote = dialect.quote();
    int at = first - 1;
    do {
      int start = at + 2;
      at = marks.nextStop(start, window) + 1;
      if (data[at - 1] == quote && data[at] != quote && at > start + 1 && at < window.limit) {
        // Most end at their first stop.
        bounds[used] = start;
        bounds[used + 1] = at - 1;
      } else if ((at = quotedField(data, start, used)) < 0) {
        return -1;
      }
      used += 2;
    } while (data[at] == delimiter && data[at + 1] == quote && used < most);
    quotedUsed = used;
    return at;
  }

  private int endRecord(int start, int at, int used, int row) {
    byte[] data = cells.data;
    byte last = data[at];
    int count = (used - cells.used) >>> 1;
    int next = at + 1;
    if (last != '\n') {
      if (last != '\r' || (data[next] != '\n' && !dialect.endsWithCr())) {
        return -1;
      }
      next += data[next] == '\n' ? 1 : 0;
    }
    if (next > window.limit || count > widest || (lines > 1 && count < narrowest)) {
      return -1;
    }
    if (dialect.skipsSpaces()) {
      skipSpaces(used);
    }
    cells.first[row] = cells.used;
    cells.count[row] = count;
    cells.rawStart[row] = start;
    cells.rawEnd[row] = at;
    cells.line[row] = window.line;
    cells.used = used;
    window.line += lines;
    return next;
  }

  /**
   * Moves the start of the cell with this place in the bounds past any spaces to skip; gives it.
   */
  private int cellStart(int bound) {
    while (dialect.skipsSpaces() && bound > cells.used && cells.data[cells.bounds[bound]] == ' ') {
      cells.bounds[bound]++;
    }
    return cells.bounds[bound];
  }

  /** A cell that was quoted does not start right after a delimiter. */
  private void skipSpaces(int used) {
    for (int bound = cells.used + 2; bound < used; bound += 2) {
      int at = cells.bounds[bound];
      if (at > 0 && at <= window.limit && cells.data[at - 1] == delimiter) {
        var unused = cellStart(bound);
      }
    }
  }

  /** Gives the position after the closing quote, or -1 to leave the record to the parser. */
  private int quotedField(byte[] data, int start, int bound) {
    byte quote = dialect.quote();
    byte escape = dialect.escape();
    int limit = window.limit;
    boolean escaped = false;
    int at = start;
    while (true) {
      at = marks.nextStop(at, window);
      if (at + 1 >= limit) {
        return -1;
      }
      byte here = data[at];
      byte next = data[at + 1];
      if (here == quote && next != quote) {
        break;
      } else if (here == quote || (here == escape && next != '\n' && next != '\r')) {
        escaped = true;
        at++;
      } else if (here == escape) {
        return -1;
      } else if (here == '\n' || (here == '\r' && next != '\n')) {
        lines++;
      }
      at++;
    }
    int fieldStart = at == start ? Cells.QUOTED_EMPTY : start;
    int fieldEnd = at == start ? Cells.QUOTED_EMPTY : at;
    if (escaped) {
      if (window.spare + at - start + Bytes.SLACK > data.length) {
        return -1;
      }
      fieldStart = window.spare;
      window.spare = fieldEnd = parser.unescape(data, start, at, fieldStart, true);
    }
    cells.bounds[bound] = fieldStart;
    cells.bounds[bound + 1] = fieldEnd;
    return at + 1;
  }
}

package dev.sheaf.format.delimited;

import static dev.sheaf.format.delimited.RecordParser.INCOMPLETE;
import static dev.sheaf.format.delimited.RecordParser.MALFORMED;

import dev.sheaf.format.delimited.RecordParser.Mode;
import dev.sheaf.format.lines.Window;
import dev.sheaf.format.table.Layout;
import dev.sheaf.format.table.Rows;
import dev.sheaf.schema.Cells;
import dev.sheaf.schema.Limits;
import dev.sheaf.spi.BadFileException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records and cells of delimited text without making a string. Well-formed records go
 * through a {@link WellFormedScanner}, and the others through a {@link RecordParser}. A record with
 * bad quotes is repaired only if that gives it the table's width. Otherwise its first line comes
 * back as {@link Rows#MALFORMED}, and the next record starts on the next line.
 */
final class Scanner {
  private static final int NO_LIMIT = Integer.MAX_VALUE;

  /** Records that were repaired, or could not be. */
  long repaired;

  long malformed;

  /** True if a backslash stood before a quote in one of those. */
  boolean sawEscapedQuote;

  private final Window window;
  private final Cells cells;
  private final Dialect dialect;
  private final RecordParser parser;
  private final @Nullable WellFormedScanner fast;
  private final int narrowest;
  private final int widest;

  /** A full record has from {@code narrowest} to {@code widest} cells. Both are 0 if not known. */
  Scanner(Window window, Dialect dialect, int narrowest, int widest) {
    this.window = window;
    this.dialect = dialect;
    this.narrowest = narrowest;
    this.widest = widest == 0 ? Limits.MAX_COLUMNS : widest;
    cells = window.cells;
    parser = new RecordParser(window, dialect, this.widest);
    fast =
        WellFormedScanner.reads(dialect)
            ? new WellFormedScanner(window, dialect, parser, narrowest, this.widest)
            : null;
  }

  static Scanner of(Window window, Dialect dialect, Layout layout) {
    return new Scanner(
        window,
        dialect,
        Math.min(layout.width(), layout.usualCount()),
        Math.max(layout.width(), layout.usualCount()));
  }

  /**
   * Fills the cells with the next records that start before {@code stop}. False if there are none.
   */
  boolean next(long stop) throws IOException {
    cells.clear();
    window.forgetUnescaped();
    while (!scan(stop, Cells.MAX_ROWS, false) && cells.rows == 0) {
      if (window.isOverLimit()) {
        skipUnclosedOrFail();
      } else {
        window.fill();
      }
    }
    return cells.rows > 0;
  }

  /** Fills the cells with the first records in the window, and does not move on. */
  void preview(int mostRows) throws BadFileException {
    int at = window.at;
    long line = window.line;
    cells.clear();
    window.forgetUnescaped();
    // A quote that is still open at the window's end would leave nothing to look at.
    while (!scan(Long.MAX_VALUE, mostRows, true)
        && cells.rows < 2
        && window.nextLine(window.lineEnd(window.at)) >= 0) {
      if (cells.rows == 1 && !isNextLineFull(window.at)) {
        break;
      }
      int next = repair(window.at, true);
      add(next < 0 ? malformedLine(window.at) : next);
    }
    window.at = at;
    window.line = line;
  }

  /** False if it stopped because the window ends within a record. */
  private boolean scan(long stop, int mostRows, boolean preview) throws BadFileException {
    if (fast != null) {
      fast.forget();
    }
    while (cells.rows < mostRows
        && cells.used < WellFormedScanner.BOUNDS_BUDGET
        && window.position() < stop) {
      if (window.at == window.limit) {
        return window.atEnd;
      }
      if (fast == null || !fast.scan(Math.min(window.index(stop), window.limit), mostRows)) {
        int next = parseAny(window.at, preview);
        if (next == INCOMPLETE) {
          return false;
        }
        add(next);
      }
    }
    return true;
  }

  /** Parses any record, and gives the start of the next or {@link RecordParser#INCOMPLETE}. */
  private int parseAny(int start, boolean preview) {
    int next = parser.parse(start, Mode.STRICT, NO_LIMIT);
    if (next == INCOMPLETE) {
      return next;
    }
    int firstLineEnd = window.lineEnd(start);
    if (next >= 0) {
      int other = reconsider(start, firstLineEnd, next);
      if (other != MALFORMED) {
        return other;
      }
    } else if (window.nextLine(firstLineEnd) < 0) {
      return INCOMPLETE;
    }
    next = repair(start, preview && cells.rows == 0);
    return next < 0 ? malformedLine(start) : next;
  }

  /** Gives a record that parsed, but has the wrong width or ends in a bare CR, a second reading. */
  private int reconsider(int start, int firstLineEnd, int next) {
    boolean multiline = parser.end > firstLineEnd;
    boolean bareCr = cells.data[parser.end] == '\r' && next == parser.end + 1;
    int other = MALFORMED;
    if (narrowest == 0) {
      return next;
    } else if (bareCr && !dialect.endsWithCr() && widest > 1) {
      other = parser.parse(start, Mode.STRAY_CR, widest);
      other = other >= 0 && !(isFull() && parser.end < window.limit) ? MALFORMED : other;
    } else if (isFull()) {
      return next;
    } else if (multiline) {
      // Two stray quotes can join whole rows into one.
      if (isNextLineFull(start)) {
        return MALFORMED;
      }
    } else if (parser.count > widest) {
      other = parser.parse(start, Mode.INNER_QUOTES, widest);
      other = other >= 0 && !isFull() ? MALFORMED : other;
    } else {
      return next;
    }
    return other != MALFORMED ? other : parser.parse(start, Mode.STRICT, NO_LIMIT);
  }

  /** A header with an unclosed quote is worth more than the row it would cost. */
  private int repair(int start, boolean header) {
    int lineEnd = window.lineEnd(start);
    for (int at = start; at < lineEnd; at++) {
      sawEscapedQuote |= cells.data[at] == '\\' && cells.data[at + 1] == dialect.quote();
    }
    for (Mode mode :
        new Mode[] {Mode.INNER_QUOTES, header ? Mode.ANY_QUOTES : Mode.PAIRED_QUOTES}) {
      int next = parser.parse(start, mode, widest);
      if (next >= 0 && isFull()) {
        repaired++;
        return next;
      }
    }
    return MALFORMED;
  }

  private boolean isFull() {
    return parser.count >= narrowest && parser.count <= widest;
  }

  private boolean isNextLineFull(int start) {
    int second = window.nextLine(window.lineEnd(start));
    return second >= 0
        && widest > 1
        && parser.parse(second, Mode.ANY_QUOTES, widest) >= 0
        && isFull();
  }

  private int malformedLine(int start) {
    malformed++;
    parser.count = Rows.MALFORMED;
    parser.end = window.lineEnd(start);
    return window.nextLine(parser.end);
  }

  private void skipUnclosedOrFail() throws BadFileException {
    if (!isNextLineFull(window.at)) {
      throw window.tooLong();
    }
    add(malformedLine(window.at));
  }

  /** Adds the parser's record to the cells. */
  private void add(int next) throws BadFileException {
    if (parser.count > Limits.MAX_COLUMNS) {
      throw new BadFileException(
          window.line,
          "a record has more than the limit of 10,000 columns",
          "check the delimiter, or give --delimiter");
    }
    int row = cells.rows++;
    cells.first[row] = cells.used;
    cells.count[row] = parser.count;
    cells.rawStart[row] = window.at;
    cells.rawEnd[row] = parser.end;
    cells.line[row] = window.line;
    cells.used += 2 * Math.max(0, parser.count);
    window.line += window.lineBreaks(window.at, parser.end) + 1;
    window.at = next;
  }
}

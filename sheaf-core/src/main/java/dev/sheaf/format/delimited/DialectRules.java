package dev.sheaf.format.delimited;

import dev.sheaf.format.table.Sample;
import dev.sheaf.schema.Grammar;
import dev.sheaf.schema.Traits;
import dev.sheaf.schema.ValueReader;
import java.util.stream.IntStream;

/** The signs, in rows as one dialect reads them, that it is or is not the file's own. */
final class DialectRules {
  private DialectRules() {}

  /**
   * Nearly every delimiter has a space after it. Those of the table's first row all do, unless the
   * spaces stand before quotes.
   */
  static boolean spacesFollowDelimiters(Sample sample, Trial trial) {
    int spaced = 0;
    int bare = 0;
    boolean bareHeader = false;
    boolean spacedQuote = false;
    for (int row = 0; row < sample.size(); row++) {
      for (int column = 1; column < sample.count(row) && !sample.isComment(row); column++) {
        String text = sample.text(row, column);
        if (text.startsWith(" ")) {
          spaced++;
          spacedQuote |= text.startsWith(" \"");
        } else if (!text.isEmpty()) {
          boolean header = sample.line(row) == trial.start() && !sample.raw(row).contains("\"");
          bareHeader |= header;
          bare += header ? 0 : 1;
        }
      }
    }
    return spaced > 4 * bare && (spacedQuote || !bareHeader);
  }

  static boolean startsCell(Sample sample, char character) {
    for (int row = 0; row < sample.size(); row++) {
      for (int column = 0; column < sample.count(row); column++) {
        if (sample.startsWith(row, column, character)) {
          return true;
        }
      }
    }
    return false;
  }

  static int quotedCells(Sample sample, char quote) {
    int quoted = 0;
    for (int row = 0; row < sample.size(); row++) {
      for (int column = 0; column < sample.count(row); column++) {
        quoted += isQuoted(sample.text(row, column), quote) ? 1 : 0;
      }
    }
    return quoted;
  }

  private static boolean isQuoted(String text, char quote) {
    return text.length() > 1 && text.charAt(0) == quote && text.charAt(text.length() - 1) == quote;
  }

  /** A quoted header, or a column quoted throughout. One value in apostrophes is just a value. */
  static boolean hasSingleQuotedColumn(Sample sample) {
    for (int column = 0; column < sample.count(0); column++) {
      int quoted = 0;
      int bare = 0;
      for (int row = 1; row < sample.size(); row++) {
        String text = sample.text(row, column);
        quoted += isQuoted(text, '\'') ? 1 : 0;
        bare += isQuoted(text, '\'') || text.isEmpty() ? 0 : 1;
      }
      if (isQuoted(sample.text(0, column), '\'') || (quoted > 1 && bare == 0)) {
        return true;
      }
    }
    return false;
  }

  /** One name above values with commas in them: 2,75 or "Smith, John", unquoted. */
  static boolean isOneColumn(Sample sample, Trial trial) {
    if (!trial.dialect().delimiter().equals(",")
        || sample.count(0) != 1
        || sample.size() < 2
        || sample.followsBlank(1)) {
      return false;
    }
    ValueReader reader = Grammar.DEFAULT.reader("");
    int split = 0;
    int typed = 0;
    int prose = 0;
    for (int row = 1; row < sample.size(); row++) {
      if (sample.count(row) > 1) {
        String raw = sample.raw(row);
        split++;
        typed += (reader.read(raw) & Traits.TYPED) != 0 ? 1 : 0;
        prose += raw.contains(", ") ? 1 : 0;
        if (split == 1 && typed == 0 && sample.isWords(row) && sample.wordsOverTypes(row) > 0) {
          return false;
        }
      }
    }
    return (typed == split && 2 * split >= sample.size() - 1)
        || (prose == split && sample.size() > 1 + (split == 1 ? 1 : 0));
  }

  /** False if only a few stray rows split, in a file of one column. */
  static boolean isTable(Sample sample, Trial trial) {
    int first = 0;
    while (sample.count(first) == 1) {
      first++;
    }
    int split = sample.size() - first - sample.rowsWithCount(first, 1);
    return first == 0
        || sample.followsBlank(first)
        || (split > 1 && 2 * split > sample.size() - first && trial.fit() > 1);
  }

  /** A delimiter such as || leaves every second cell empty, in the header too. */
  static boolean isDoubled(Sample sample, Trial trial) {
    boolean doubled = "|:".contains(trial.dialect().delimiter()) && trial.width() % 2 == 1;
    for (int row = 0; row < sample.size() && doubled; row++) {
      for (int column = 1; column < sample.count(row); column += 2) {
        doubled &= sample.text(row, column).isEmpty();
      }
    }
    return doubled;
  }

  /** One name above text, of which a few rows have a comma. */
  static boolean isPhrases(Sample sample) {
    return sample.count(0) == 1 && !sample.isComment(0) && sample.kindFrom(1, 0) == 0;
  }

  /** The rows have one width, and are not one column of names, times or phrases. */
  static boolean isStrictTable(Sample sample, Trial trial) {
    int[] rows = IntStream.range(0, sample.size()).filter(row -> !sample.isComment(row)).toArray();
    if (trial.width() < 2 || rows.length == 0) {
      return false;
    }
    String delimiter = trial.dialect().delimiter();
    int last = rows[rows.length - 1];
    int width = width(sample, last, delimiter);
    int top = rows.length - 1;
    while (top > 0 && width(sample, rows[top - 1], delimiter) == width) {
      top--;
    }
    if (delimiter.charAt(0) < ' ') {
      return top == 0;
    } else if (width < 2
        || rows.length - top < 2
        || (Grammar.DEFAULT.reader("").read(sample.raw(last)) & Traits.TYPED) != 0) {
      return false;
    }
    int first = rows[top];
    int typed = sample.typedColumns(first + 1, width);
    boolean quoted = sample.raw(rows[0]).contains('"' + delimiter + '"');
    if (top == 1 && width > 2 && width(sample, rows[0], delimiter) == width - 1) {
      // Row names, which have no name above them.
      return quoted || (typed > 1 && sample.text(first, 0).equals("1"));
    } else if (top > 0) {
      // Below titles, only measurements: whole numbers may be the groups of a phone number.
      return typed == width
          && rows.length > 2 * top + 2
          && (sample.isWords(first) || sample.raw(last).contains("."));
    }
    return quoted
        || typed == width
        || (typed > 0 && (width > 2 || sample.raw(first).strip().contains("  ")))
        || (sample.isWords(first) && "^~".contains(delimiter));
  }

  /** Spaces at the end of a line make no cell. */
  private static int width(Sample sample, int row, String delimiter) {
    return delimiter.equals(" ") ? sample.extent(row) : sample.count(row);
  }
}

package dev.sheaf.format.delimited;

import dev.sheaf.format.table.HeaderRules;
import dev.sheaf.format.table.Sample;
import dev.sheaf.schema.Grammar;
import dev.sheaf.schema.Traits;
import dev.sheaf.schema.ValueReader;
import dev.sheaf.spi.BadFileException;
import dev.sheaf.spi.ReadOptions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds how the records in a window are written, by trying each way on the first rows. */
final class DialectFinder {
  /** In the order that settles a tie: the comma is the likeliest to stand in a value. */
  private static final String COMMON = "\t;|,";

  /** Taken only if nothing common fits, and every row agrees. */
  private static final String RARE = "\u0001\u001F^~: ";

  private static final int GLANCE_ROWS = 24;
  private static final int SAMPLE_ROWS = 200;

  /** A dialect, and the first rows as it reads them. The sample is valid until the next preview. */
  record Found(Dialect dialect, Sample sample) {}

  /**
   * How well a dialect reads the first rows.
   *
   * @param fit rows of the usual width, less for ragged rows and for rows that it does not split
   * @param start the line of the first row of the usual width
   * @param clean the share of cells that hold no other delimiter
   * @param faults records with bad quotes
   */
  private record Trial(
      Dialect dialect, int width, double fit, long start, double clean, long faults) {}

  private final Window window;
  private final ReadOptions options;
  private final Dialect given;

  private DialectFinder(Window window, ReadOptions options) {
    this.window = window;
    this.options = options;
    String quote = options.text(ReadOptions.QUOTE);
    byte quoteByte = quote == null ? (byte) '"' : single(quote);
    String escape = options.text(ReadOptions.ESCAPE);
    byte escapeByte = escape == null || single(escape) == quoteByte ? Dialect.NONE : single(escape);
    boolean skipsSpaces = options.is(ReadOptions.SKIP_SPACES, "true");
    given =
        new Dialect(
            ",", quoteByte, escapeByte, escapeByte != Dialect.NONE, skipsSpaces, endsWithCr());
  }

  private static byte single(String character) {
    return character.isEmpty() ? Dialect.NONE : (byte) character.charAt(0);
  }

  /** The delimiter is the one that the user or the file names, if any. */
  static Found find(Window window, ReadOptions options, @Nullable String delimiter)
      throws BadFileException {
    DialectFinder finder = new DialectFinder(window, options);
    Found plain = finder.plain(delimiter);
    if (plain != null) {
      return plain;
    }
    Trial best = delimiter != null ? finder.bestWith(delimiter) : finder.best();
    new Scanner(window, best.dialect, best.width, best.width).preview(SAMPLE_ROWS);
    return new Found(best.dialect, new Sample(window.cells));
  }

  private boolean endsWithCr() {
    int crs = 0;
    int lfs = 0;
    for (int at = window.at; crs + lfs < 5 && at >= 0 && at < window.limit; ) {
      int end = window.lineEnd(at);
      at = window.nextLine(end);
      crs += window.cells.data[end] == '\r' && at == end + 1 ? 1 : 0;
      lfs += end < window.limit && window.cells.data[Math.max(end, at - 1)] == '\n' ? 1 : 0;
    }
    return crs > 2 * lfs;
  }

  /** The quick way, for a first line with one kind of delimiter that heads a plain table. */
  private @Nullable Found plain(@Nullable String named) throws BadFileException {
    byte[] data = window.cells.data;
    int end = window.lineEnd(window.at);
    String delimiter = named;
    for (int at = window.at; at < end; at++) {
      if (data[at] == '\'' || (data[at] == ' ' && at > 0 && COMMON.indexOf(data[at - 1]) >= 0)) {
        return null;
      } else if (named == null && COMMON.indexOf(data[at]) >= 0) {
        if (delimiter != null && (delimiter.charAt(0) != data[at] || data[at - 1] == data[at])) {
          return null;
        }
        delimiter = String.valueOf((char) data[at]);
      }
    }
    if (delimiter == null) {
      return null;
    }
    Dialect dialect = given.withDelimiter(delimiter);
    Scanner scanner = new Scanner(window, dialect, 0, 0);
    scanner.preview(GLANCE_ROWS);
    Sample sample = new Sample(window.cells);
    boolean clear =
        scanner.repaired + scanner.malformed == 0
            && HeaderRules.isPlainTable(sample)
            && !startsCell(sample, '\'');
    return clear ? new Found(dialect, sample) : null;
  }

  private Trial best() throws BadFileException {
    List<Trial> trials = new ArrayList<>();
    for (String delimiter : present(COMMON)) {
      Trial trial = bestWith(delimiter);
      if (trial.width > 1) {
        trials.add(trial);
      }
    }
    double bestFit = trials.stream().mapToDouble(Trial::fit).max().orElse(0);
    // Of those that fit about as well, the one that also explains the header.
    Trial best =
        trials.stream()
            .filter(trial -> trial.fit >= 0.75 * bestFit)
            .min(
                Comparator.comparingLong(Trial::start)
                    .thenComparingDouble(trial -> -trial.clean * trial.fit))
            .orElse(null);
    if (best != null) {
      Sample sample = preview(best.dialect);
      if (isOneColumn(sample, best)) {
        return trial(given.withDelimiter(""));
      } else if (isTable(sample, best)) {
        return isDoubled(sample, best) ? bestWith(best.dialect.delimiter().repeat(2)) : best;
      }
    }
    for (String delimiter : present(RARE)) {
      Trial trial =
          delimiter.equals(" ")
              ? trial(given.withDelimiter(" ").skippingSpaces())
              : bestWith(delimiter);
      if (isStrictTable(preview(trial.dialect), trial)) {
        return trial;
      }
    }
    Trial commas = trial(given);
    return new Trial(given, 1, commas.fit, commas.start, commas.clean, commas.faults);
  }

  private List<String> present(String characters) {
    boolean[] seen = new boolean[256];
    for (int at = window.at; at < Math.min(window.limit, window.at + (64 << 10)); at++) {
      seen[window.cells.data[at] & 0xFF] = true;
    }
    return characters.chars().filter(c -> seen[c]).mapToObj(Character::toString).toList();
  }

  /** Settles the spaces, the quote and the escape for one delimiter. */
  private Trial bestWith(String delimiter) throws BadFileException {
    Trial best = trial(given.withDelimiter(delimiter));
    if (options.text(ReadOptions.SKIP_SPACES) == null
        && !delimiter.equals(" ")
        && spacesFollowDelimiters(best)) {
      best = trial(best.dialect.skippingSpaces());
    }
    if (options.text(ReadOptions.QUOTE) == null
        && startsCell(preview(best.dialect), '\'')
        && quotedCells(preview(best.dialect.withQuote(Dialect.NONE)), '"') == 0) {
      Trial single = trial(best.dialect.withQuote((byte) '\''));
      if (single.fit > best.fit
          || (single.fit == best.fit && hasSingleQuotedColumn(preview(best.dialect)))) {
        best = single;
      }
    }
    if (options.text(ReadOptions.ESCAPE) == null && best.faults > 0) {
      Trial escaped = trial(best.dialect.withBackslashInQuotes());
      best = escaped.faults < best.faults ? escaped : best;
    }
    return best;
  }

  private Sample preview(Dialect dialect) throws BadFileException {
    new Scanner(window, dialect, 0, 0).preview(SAMPLE_ROWS);
    return new Sample(window.cells);
  }

  private Trial trial(Dialect dialect) throws BadFileException {
    Scanner scanner = new Scanner(window, dialect, 0, 0);
    scanner.preview(SAMPLE_ROWS);
    Sample sample = new Sample(window.cells);
    int width = sample.usualCount(0, 2);
    int firstSplit = -1;
    long start = 0;
    double explained = 0;
    int cells = 0;
    int clean = 0;
    for (int row = 0; row < sample.size(); row++) {
      if (sample.count(row) > 1) {
        firstSplit = firstSplit < 0 ? row : firstSplit;
        explained += sample.count(row) == width ? 1 : 0.6;
      }
      if (sample.count(row) == width) {
        start = start == 0 ? sample.line(row) : start;
        for (int column = 0; column < width && cells < 2000; column++, cells++) {
          clean +=
              sample.isTyped(row, column)
                      || sample
                          .text(row, column)
                          .chars()
                          .noneMatch(c -> c == '"' || COMMON.indexOf(c) >= 0)
                  ? 1
                  : 0;
        }
      }
    }
    double fit =
        width == 0 ? 0 : explained * explained / (sample.size() + scanner.malformed - firstSplit);
    return new Trial(
        dialect,
        width,
        fit,
        start,
        clean / Math.max(1.0, cells),
        scanner.repaired + scanner.malformed);
  }

  /** Every delimiter in the table's first row, and nearly every one below, has a space after it. */
  private boolean spacesFollowDelimiters(Trial trial) throws BadFileException {
    Sample sample = preview(trial.dialect);
    int spaced = 0;
    int bare = 0;
    for (int row = 0; row < sample.size(); row++) {
      for (int column = 1; column < sample.count(row); column++) {
        String text = sample.text(row, column);
        spaced += text.startsWith(" ") ? 1 : 0;
        bare +=
            text.isEmpty() || text.startsWith(" ")
                ? 0
                : sample.line(row) == trial.start && !sample.raw(row).contains("\"")
                    ? sample.size() * sample.count(row)
                    : 1;
      }
    }
    return spaced > 4 * bare;
  }

  private static boolean startsCell(Sample sample, char character) {
    for (int row = 0; row < sample.size(); row++) {
      for (int column = 0; column < sample.count(row); column++) {
        if (sample.startsWith(row, column, character)) {
          return true;
        }
      }
    }
    return false;
  }

  private static int quotedCells(Sample sample, char quote) {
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
  private static boolean hasSingleQuotedColumn(Sample sample) {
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
  private static boolean isOneColumn(Sample sample, Trial trial) {
    if (!trial.dialect.delimiter().equals(",")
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
  private static boolean isTable(Sample sample, Trial trial) {
    int first = 0;
    while (sample.count(first) == 1) {
      first++;
    }
    int split = sample.size() - first - sample.rowsWithCount(first, 1);
    return first == 0
        || sample.followsBlank(first)
        || (split > 1 && 2 * split > sample.size() - first && trial.fit > 1);
  }

  /** A delimiter such as || leaves every second cell empty, in the header too. */
  private static boolean isDoubled(Sample sample, Trial trial) {
    boolean doubled = trial.dialect.delimiter().equals("|") && trial.width % 2 == 1;
    for (int row = 0; row < sample.size() && doubled; row++) {
      for (int column = 1; column < sample.count(row); column += 2) {
        doubled &= sample.text(row, column).isEmpty();
      }
    }
    return doubled;
  }

  /** Every row has the same width, and it is not one column of names, times or phrases. */
  private static boolean isStrictTable(Sample sample, Trial trial) {
    if (trial.width < 2 || sample.rowsWithCount(0, trial.width) != sample.size()) {
      return false;
    } else if (trial.dialect.delimiter().charAt(0) < ' ') {
      return true;
    }
    ValueReader reader = Grammar.DEFAULT.reader("");
    int typedColumns = 0;
    for (int column = 0; column < trial.width; column++) {
      typedColumns += sample.kindFrom(1, column) != 0 ? 1 : 0;
    }
    return sample.size() > 1
        && (reader.read(sample.raw(1)) & Traits.TYPED) == 0
        && (typedColumns == trial.width
            || (typedColumns > 0 && trial.width > 2)
            || (sample.isWords(0) && "^~".contains(trial.dialect.delimiter())));
  }
}

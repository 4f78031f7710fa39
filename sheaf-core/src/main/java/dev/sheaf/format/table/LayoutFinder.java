package dev.sheaf.format.table;

import dev.sheaf.schema.Grammar;
import dev.sheaf.schema.Names;
import dev.sheaf.spi.ReadOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/** Applies the {@link HeaderRules} and the user's options to a sample. */
public final class LayoutFinder {
  private static final int MOST_HEADER_ROWS = 4;

  private final Sample sample;
  private final ReadOptions options;
  private final List<String> givenNames;
  private final List<String> notices = new ArrayList<>();

  /** The header is the rows from {@code top} up to {@code end}; the data starts at {@code data}. */
  private int top;

  private int end;
  private int data;

  private LayoutFinder(Sample sample, ReadOptions options) {
    this.sample = sample;
    this.options = options;
    String columns = options.text(ReadOptions.COLUMNS);
    givenNames = columns == null ? List.of() : columns.lines().toList();
  }

  /** The first line is the one on which the sample starts. */
  public static Layout find(Sample sample, ReadOptions options, Grammar grammar, long firstLine) {
    LayoutFinder finder = new LayoutFinder(sample, options);
    if (sample.size() > 0) {
      finder.findRows();
    }
    return finder.layout(grammar, firstLine);
  }

  private void findRows() {
    int givenRows = options.number(ReadOptions.HEADER_ROWS);
    boolean plain = HeaderRules.isPlainTable(sample);
    if (!plain && givenRows != 0 && options.number(ReadOptions.SKIP) < 0) {
      skipDetails(givenRows);
    }
    if (givenRows >= 0) {
      data = end = Math.min(sample.size(), top + givenRows);
    } else if (!plain && !hasHeader()) {
      data = end = top;
      if (givenNames.isEmpty()) {
        notices.add(
            "the first row looks like data, so the columns are named by position; give --header if"
                + " it is a header, or --columns to name them");
      }
    } else {
      data = end = top + 1;
      if (!plain) {
        extendHeader();
      }
    }
  }

  private void skipDetails(int givenRows) {
    top = Preamble.end(sample);
    // Of several header rows, the first may look like a detail.
    for (int rows = 1;
        rows < givenRows
            && top > 0
            && !sample.followsBlank(top)
            && sample.count(top - 1) == sample.count(top);
        rows++) {
      top--;
    }
  }

  private boolean hasHeader() {
    if (givenNames.isEmpty()) {
      return !HeaderRules.isData(sample, top);
    }
    return (sample.isWords(top) && sample.wordsOverTypes(top) > 0)
        || sample.texts(top).stream()
            .map(Names::key)
            .toList()
            .equals(givenNames.stream().map(Names::key).toList());
  }

  private void extendHeader() {
    if (top > 0 && HeaderRules.needsGroupNames(sample, top)) {
      top--;
    }
    while (end < sample.size()
        && end - top < MOST_HEADER_ROWS
        && !HeaderRules.isUnits(sample, end)
        && HeaderRules.continuesHeader(sample, end)) {
      end++;
    }
    data = end;
    while (data < sample.size() && data - end < 2 && HeaderRules.isUnits(sample, data)) {
      data++;
    }
    if (end - top > 1) {
      notices.add(
          "the header has "
              + (end - top)
              + " rows, which were joined; give --header-rows 1 if the others are data");
    }
    if (data > end) {
      notices.add(
          "line "
              + sample.line(end)
              + " holds units and is not data; give --header-rows 1 to load it");
    }
  }

  private Layout layout(Grammar grammar, long firstLine) {
    List<List<String>> headerRows = new ArrayList<>();
    for (int row = top; row < end; row++) {
      headerRows.add(sample.texts(row));
    }
    int usual = sample.usualCount(data, 1);
    List<String> headers =
        !givenNames.isEmpty()
            ? givenNames
            : end == top ? Collections.nCopies(usual, "") : widen(join(headerRows, grammar));
    int named = headers.size();
    while (named > 0 && headers.get(named - 1).isBlank()) {
      named--;
    }
    long headerLine = top == 0 && end == 0 ? firstLine : sample.line(top);
    String description =
        sample.size() == 0
            ? "empty"
            : end == top
                ? "no header"
                : end - top > 1
                    ? "header on lines " + headerLine + "-" + sample.line(end - 1)
                    : "header on line " + headerLine;
    return new Layout(
        headers,
        headerRows,
        headerLine,
        end == top ? headerLine : sample.lineAfter(end - 1),
        data == top ? headerLine : sample.lineAfter(data - 1),
        usual >= named && usual > 0 ? usual : headers.size(),
        Math.min(headers.size() / 2 + 1, (3 * sample.usualFill(data) + 4) / 5),
        description + (data > end ? ", units below it" : ""),
        notices);
  }

  /** Adds an empty header for each column that every row has and the header lacks. */
  private List<String> widen(List<String> names) {
    int missing = MissingNames.count(sample, end - 1, data);
    if (missing == 0 || options.is(ReadOptions.RAGGED, "keep")) {
      return names;
    }
    boolean first = MissingNames.isFirst(sample, end - 1, data);
    List<String> headers = new ArrayList<>(names);
    headers.addAll(first ? 0 : names.size(), Collections.nCopies(missing, ""));
    notices.add(
        "the header has fewer fields than the rows, so the "
            + (first ? "first column is" : missing == 1 ? "last column is" : "last columns are")
            + " named by position; give --header and --columns to name them all");
    return headers;
  }

  /**
   * Joins the rows of a header. A group name holds for the gaps to its right, as merged cells do.
   */
  private static List<String> join(List<List<String>> rows, Grammar grammar) {
    if (rows.size() == 1) {
      return rows.getFirst();
    }
    List<String> headers = new ArrayList<>();
    String[] groups = new String[rows.size()];
    List<String> lowest = rows.getLast();
    for (int column = 0; column < lowest.size(); column++) {
      StringJoiner header = new StringJoiner(" ");
      String previous = "";
      for (int row = 0; row < rows.size(); row++) {
        String part = column < rows.get(row).size() ? rows.get(row).get(column).strip() : "";
        if (part.isEmpty()
            && row < rows.size() - 1
            && column > 0
            && !lowest.get(column).isBlank()) {
          part = groups[row];
        }
        groups[row] = lowest.get(column).isBlank() ? "" : part;
        if (!part.isEmpty() && (grammar.verbatimHeaders() || !part.equals(previous))) {
          header.add(part);
          previous = part;
        }
      }
      headers.add(header.toString());
    }
    return headers;
  }
}

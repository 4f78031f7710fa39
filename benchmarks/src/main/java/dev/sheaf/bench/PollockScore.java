package dev.sheaf.bench;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Pollock's score for one file that loaded: 1 for success, plus precision, recall and F1 of its
 * header, its records and its cells.
 *
 * <p>Cells are compared as written. Pollock normalises them for the header and record measures,
 * which can only make more of them equal, so this score is a lower bound on Pollock's.
 */
final class PollockScore {
  private PollockScore() {}

  /** From 1 to 10. Both tables start with their header. */
  static double of(List<List<String>> expected, List<List<String>> loaded) {
    return 1
        + overlap(header(expected), header(loaded))
        + overlap(records(expected), records(loaded))
        + overlap(cells(expected), cells(loaded));
  }

  private static List<String> header(List<List<String>> table) {
    return table.isEmpty() ? List.of() : table.getFirst();
  }

  /**
   * Pollock joins a record's normalised cells with no separator, so empty ones do not count.
   * Joining them as written would break the bound: "1", "02" would equal "10", "2".
   */
  private static List<List<String>> records(List<List<String>> table) {
    return table.stream()
        .skip(1)
        .map(row -> row.stream().filter(cell -> !cell.isEmpty()).toList())
        .toList();
  }

  private static List<String> cells(List<List<String>> table) {
    return table.stream().flatMap(List::stream).toList();
  }

  /** Precision + recall + F1 of two multisets; full marks if nothing is expected. */
  private static <T> double overlap(List<T> expected, List<T> loaded) {
    if (expected.isEmpty()) {
      return 3;
    }
    Map<T, Integer> unmatched = new HashMap<>();
    expected.forEach(item -> unmatched.merge(item, 1, Integer::sum));
    double common = 0;
    for (T item : loaded) {
      if (unmatched.merge(item, -1, Integer::sum) >= 0) {
        common++;
      }
    }
    if (common == 0) {
      return 0;
    }
    return common / expected.size()
        + common / loaded.size()
        + 2 * common / (expected.size() + loaded.size());
  }
}

package dev.sheaf.bench;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Sums up the files' Pollock scores. */
final class PollockReport {
  private static final double SIMPLE_GOAL = 9.9;
  private static final double WEIGHTED_GOAL = 9.6;

  /** A file's result. {@code failure} is empty if it loaded. */
  record Entry(String file, double weight, double score, String failure) {
    /** Files that damage one row in the same way are one kind; any other file is its own. */
    String kind() {
      return file.replaceFirst("^(row_[a-z_]+?)(_row|_)?\\d.*|\\.csv$", "$1");
    }
  }

  private final List<Entry> entries = new ArrayList<>();

  void add(Entry entry) {
    entries.add(entry);
  }

  double simple() {
    return mean(entries);
  }

  double weighted() {
    return entries.stream().mapToDouble(entry -> entry.weight() * entry.score()).sum()
        / weight(entries);
  }

  void print(PrintStream out) {
    out.printf("%n%-32s %6s %7s %7s %7s%n", "pollution", "files", "failed", "weight", "mean");
    entries.stream()
        .collect(Collectors.groupingBy(Entry::kind, TreeMap::new, Collectors.toList()))
        .forEach(
            (kind, files) ->
                out.printf(
                    Locale.ROOT,
                    "%-32s %6d %7d %6.1f%% %7.3f%n",
                    kind,
                    files.size(),
                    files.stream().filter(entry -> !entry.failure().isEmpty()).count(),
                    100 * weight(files) / weight(entries),
                    mean(files)));
    out.println();
    printScore(out, "simple", simple(), SIMPLE_GOAL);
    printScore(out, "weighted", weighted(), WEIGHTED_GOAL);
  }

  /** Writes every file's result as CSV, worst first. */
  void save(Path path) throws IOException {
    try (CsvWriter csv = CsvWriter.builder().build(path)) {
      csv.writeRecord("file", "score", "weight", "failure");
      for (Entry entry :
          entries.stream().sorted(Comparator.comparingDouble(Entry::score)).toList()) {
        csv.writeRecord(
            entry.file(),
            String.valueOf(entry.score()),
            String.valueOf(entry.weight()),
            entry.failure());
      }
    }
  }

  /** Cut to three places, not rounded, as on Pollock's leaderboard. */
  private static void printScore(PrintStream out, String name, double score, double goal) {
    out.printf(
        "Pollock %-8s %6s  goal %s  %s%n",
        name,
        BigDecimal.valueOf(score).setScale(3, RoundingMode.DOWN),
        goal,
        score >= goal ? "met" : "missed");
  }

  private static double mean(List<Entry> entries) {
    return entries.stream().mapToDouble(Entry::score).average().orElse(0);
  }

  private static double weight(List<Entry> entries) {
    return entries.stream().mapToDouble(Entry::weight).sum();
  }
}

package dev.sheaf.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Sorts lines by two keys, beside the faster of GNU sort and DuckDB. */
record ClusterRace(String name, Lines lines, double goal) {
  static final List<ClusterRace> ALL =
      List.of(
          new ClusterRace("cluster", new Lines(10_000_000, 50_000, 0, false), 2),
          new ClusterRace("cluster-few", new Lines(5_000_000, 2, 0, false), 1),
          new ClusterRace("cluster-long", new Lines(400_000, 50_000, 1_000, false), 1),
          new ClusterRace("cluster-sorted", new Lines(5_000_000, 50_000, 0, true), 1));

  private static final String KEYS = "^([^|]*)\\|[^|]*\\|([^|]*)\\|";

  /** Throws unless Sheaf's output is, byte for byte, that of a stable GNU sort. */
  Race.Result run(Tools tools, Options options) throws IOException {
    Path folder = Files.createDirectories(tools.scratch().resolve(name));
    Path input = folder.resolve("input");
    Path expected = folder.resolve("expected");
    Path output = folder.resolve("output");
    lines.write(input, options.scale());
    List<Measurement> sheaf = new ArrayList<>();
    List<Measurement> sort = new ArrayList<>();
    List<Measurement> duckDb = new ArrayList<>();
    for (int run = 0; run < options.runs(); run++) {
      sort.add(measure("sort", sort(input, expected), expected));
      duckDb.add(measure("DuckDB", duckDb(tools, input, output), output));
      if (!options.peersOnly()) {
        sheaf.add(measure("Sheaf", sheaf(tools, input, output), output));
        if (Files.mismatch(expected, output) >= 0) {
          throw new IOException("the output differs from that of sort");
        }
      }
    }
    Folders.delete(folder);
    Measurement sorts = Measurement.summarize(sort);
    Measurement ducks = Measurement.summarize(duckDb);
    return new Race.Result(
        sheaf.isEmpty() ? null : Measurement.summarize(sheaf),
        sorts.seconds() < ducks.seconds() ? sorts : ducks);
  }

  private Measurement measure(String side, Command command, Path output) throws IOException {
    Files.deleteIfExists(output);
    // Otherwise this side would wait for the disk to take what the last one wrote.
    Command.of("sync").run();
    Measurement measurement = command.measure();
    System.err.printf(Locale.ROOT, "%s, %s: %.2f s%n", name, side, measurement.seconds());
    return measurement;
  }

  private static Command sheaf(Tools tools, Path input, Path output) {
    return tools
        .sheaf("cluster", input.toString(), "-o", output.toString())
        .with("--expression", KEYS, "--additional-groups", "2")
        .with("--stmt", "SELECT name,value FROM data ORDER BY name, field1");
  }

  private static Command sort(Path input, Path output) {
    return Command.of("env", "LC_ALL=C", "sort", "-s", "-t|", "-k1,1", "-k3,3")
        .with("-o", output.toString(), input.toString());
  }

  /** It need not keep ties in order, which favours it. */
  private static Command duckDb(Tools tools, Path input, Path output) throws IOException {
    String query =
        """
        COPY (SELECT line FROM (
            SELECT line, regexp_extract(line, '%s', ['a', 'b']) AS k
            FROM read_csv('%s', columns = {line: 'VARCHAR'}, delim = '\t', quote = '', header = false))
          ORDER BY k.a, k.b) TO '%s' (HEADER false, QUOTE '')
        """
            .formatted(KEYS, literal(input), literal(output));
    return tools.duckDb().command("-c", query);
  }

  private static String literal(Path file) {
    return file.toString().replace("'", "''");
  }
}

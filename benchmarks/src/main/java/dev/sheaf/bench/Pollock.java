package dev.sheaf.bench;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the Pollock benchmark: damaged CSV files, each with the table it should load as. */
final class Pollock {
  private static final String ARCHIVE = "../shared/corpus/pollock/polluted_files.tar.xz";

  /** The same for every file: Sheaf is told nothing of a file's dialect. */
  private static final List<String> OPTIONS =
      List.of(
          "--all-text",
          "--keep-names",
          "--raw",
          "--exclude",
          "__source__",
          "--exclude",
          "__index__",
          "--exclude",
          "__mtime__");

  private final Tools tools;
  private final Path folder;

  /** The files are unpacked into {@code folder}, and each one's score is left there. */
  Pollock(Tools tools, Path folder) {
    this.tools = tools;
    this.folder = folder;
  }

  void run(PrintStream out) throws IOException {
    Path archive = tools.root().resolve(ARCHIVE).normalize();
    if (!Files.exists(archive)) {
      out.println("Skipping pollock: there is no " + archive);
      return;
    }
    unpack(archive);
    Map<String, Double> weights = weights();
    tools.sheaf("--help").run(); // The launcher builds the jars.
    var report = new PollockReport();
    try (var sheaf = new InProcessSheaf(tools.root().resolve("build/lib"));
        Stream<Path> listing = Files.list(folder.resolve("polluted_files/csv"))) {
      List<Path> files = listing.sorted().toList();
      System.err.println("Loading " + files.size() + " Pollock files");
      for (Path file : files) {
        String name = file.getFileName().toString();
        Double weight = weights.get(name);
        if (weight == null) {
          throw new IOException("Pollock has no weight for " + name);
        }
        report.add(score(sheaf, file, weight));
      }
    }
    report.print(out);
    Path scores = folder.resolve("scores.csv");
    report.save(scores);
    out.println("Each file's score is in " + scores);
  }

  private PollockReport.Entry score(InProcessSheaf sheaf, Path file, double weight)
      throws IOException {
    String name = file.getFileName().toString();
    Path output = tools.scratch().resolve("loaded.csv");
    Files.deleteIfExists(output);
    List<String> args = new ArrayList<>(List.of("load", file.toString()));
    args.addAll(OPTIONS);
    args.addAll(List.of("--to", output.toString()));
    InProcessSheaf.Outcome outcome = sheaf.run(args);
    if (outcome.status() != 0 && outcome.status() != 3) {
      return new PollockReport.Entry(
          name, weight, 0, "exit " + outcome.status() + ": " + outcome.errors().strip());
    }
    List<List<String>> expected = rows(folder.resolve("polluted_files/clean").resolve(name));
    List<List<String>> loaded = Files.exists(output) ? rows(output) : List.of();
    return new PollockReport.Entry(name, weight, PollockScore.of(expected, loaded), "");
  }

  private void unpack(Path archive) throws IOException {
    Path done = folder.resolve("unpacked");
    if (!Files.exists(done)) {
      Files.createDirectories(folder);
      Command.of("tar", "-xJf", archive.toString(), "-C", folder.toString()).run();
      Files.createFile(done);
    }
  }

  private Map<String, Double> weights() throws IOException {
    Map<String, Double> weights = new HashMap<>();
    try (JsonParser json =
        new JsonFactory().createParser(folder.resolve("pollock_weights.json").toFile())) {
      while (json.nextValue() != null) {
        if (json.currentToken().isNumeric()) {
          weights.put(json.currentName(), json.getDoubleValue());
        }
      }
    }
    return weights;
  }

  private static List<List<String>> rows(Path file) throws IOException {
    try (CsvReader<CsvRecord> reader =
        CsvReader.builder()
            .detectBomHeader(true)
            .skipEmptyLines(false)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .ofCsvRecord(file)) {
      return reader.stream().map(CsvRecord::getFields).toList();
    }
  }
}

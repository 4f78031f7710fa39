package dev.sheaf.cli.corpus;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sheaf.cli.fixture.Json;
import dev.sheaf.cli.fixture.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Public data sets that are kept beside the repository, in ../shared/corpus. */
final class Corpus {
  private static final Path FOLDER = Path.of("../../shared/corpus").toAbsolutePath().normalize();

  private Corpus() {}

  /** A file or folder of the corpus. Skips the calling test where it is absent. */
  static Path find(String name) {
    Path path = FOLDER.resolve(name);
    assumeTrue(Files.exists(path), "no corpus at " + path);
    return path;
  }

  static Json json(String name) {
    Path path = find(name);
    return Json.parse(Unchecked.get(() -> Files.readString(path)));
  }

  /** Each file's name and row count, joined by a bar, from a set's expected.json. */
  static List<String> rowsPerFile(String set) {
    Json files = json(set + "/expected.json").get("files");
    return files.keys().stream()
        .map(name -> name + "|" + files.get(name).get("rows").number())
        .toList();
  }
}

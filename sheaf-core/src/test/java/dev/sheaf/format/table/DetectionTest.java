package dev.sheaf.format.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the cases in the {@code .cases} files. A case is {@code ## name}, the lines of a file, and
 * {@code => } with the expected {@link Detected#summary}. In the file, → is a tab, and a line that
 * ends in {@code ×N} stands N times. The values are made up, and the summaries model-labelled.
 */
class DetectionTest {
  record Case(String name, String content, String expected) {}

  @TestFactory
  Stream<DynamicTest> dialects() throws IOException {
    return run("dialects.cases");
  }

  @TestFactory
  Stream<DynamicTest> headers() throws IOException {
    return run("headers.cases");
  }

  @TestFactory
  Stream<DynamicTest> totalsAndNotes() throws IOException {
    return run("review.cases");
  }

  private static Stream<DynamicTest> run(String resource) throws IOException {
    try (InputStream in =
        Objects.requireNonNull(DetectionTest.class.getResourceAsStream(resource))) {
      return parse(new String(in.readAllBytes(), UTF_8)).stream()
          .map(each -> DynamicTest.dynamicTest(each.name(), () -> check(each)));
    }
  }

  private static void check(Case each) throws IOException {
    assertThat(Detected.in(each.content().getBytes(UTF_8)).summary())
        .as(each.name())
        .isEqualTo(each.expected());
  }

  static List<Case> parse(String text) {
    List<Case> cases = new ArrayList<>();
    String name = "";
    StringBuilder content = new StringBuilder();
    for (String line : text.lines().toList()) {
      if (name.isEmpty()) {
        name = line.replaceFirst("^## ", "");
      } else if (line.startsWith("=> ")) {
        cases.add(new Case(name, content.toString(), line.substring(3).replace('→', '\t')));
        name = "";
        content.setLength(0);
      } else {
        String[] parts = line.replace('→', '\t').split("×", -1);
        content.append((parts[0] + "\n").repeat(parts.length > 1 ? Integer.parseInt(parts[1]) : 1));
      }
    }
    return cases;
  }
}

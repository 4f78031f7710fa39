package dev.sheaf.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.Child;
import dev.sheaf.cli.fixture.Result;
import dev.sheaf.cli.fixture.Workspace;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterTest extends Workspace {
  /** A comment line that matches, and tabs at the ends of lines. */
  private static final String PRICES =
      """
      #Article|Name|Class|Customer|Price
      20_2|Pear|S2|300|3.1
      10_1|Fig|S6|1000|2.7\t
      20_2|Pear|S6|100|2.9\t
      10_1|Fig|S2|300|2.2
      """;

  private static Result cluster(String input, String... options) {
    List<String> arguments = new ArrayList<>(List.of("cluster"));
    arguments.addAll(List.of(options));
    return sheaf(new ByteArrayInputStream(input.getBytes(UTF_8)), arguments.toArray(String[]::new));
  }

  private static Result byStatement(String statement) {
    return cluster(
        "b,10\na,9\nb,9\nc,1\na,10\n",
        "--expression",
        "(\\w),(\\d+)",
        "--additional-groups",
        "2",
        "--stmt",
        statement);
  }

  @Test
  void aPropertiesFileKeysOnTheFourthColumn() {
    Path config = write("a.properties", "expression=^.*?\\\\|.*?\\\\|.*?\\\\|(.*?)\\\\|.*$\n");
    assertThat(cluster(PRICES, config.toString()).ok().out())
        .isEqualTo(
"""
20_2|Pear|S6|100|2.9\t
10_1|Fig|S6|1000|2.7\t
20_2|Pear|S2|300|3.1
10_1|Fig|S2|300|2.2
#Article|Name|Class|Customer|Price
""");
  }

  @Test
  void aPropertiesFileSortsOnTwoFurtherGroupsAndFlagsOverrideIt() {
    String config =
        write(
                "a.properties",
"""
\uFEFF# sample\r
expression=^(.*?)\\\\|(.*?)\\\\|(.*?)\\\\|(.*?)\\\\|.*$\r
stmt=select name,value from data order by field1,field2\r
#header=x\r
groupnumber=1 \r
additional_groups=1, 4\r
verbose=true\r
""")
            .toString();
    String input = write("prices.csv", PRICES).toString();
    assertThat(
            sheaf("cluster", config, input, "--header", "---")
                .ok()
                .says("5 lines", "3 groups")
                .out())
        .isEqualTo(
"""
---
#Article|Name|Class|Customer|Price
---
10_1|Fig|S6|1000|2.7\t
10_1|Fig|S2|300|2.2
---
20_2|Pear|S6|100|2.9\t
20_2|Pear|S2|300|3.1
""");
  }

  @Test
  void theHeaderWaitsForMaxRowsAndTheEndOfAGroup() {
    assertThat(
            cluster("a\nb\nb\nc\nd\ne\n", "--expression", "(.)", "--header", "#", "--maxrows", "2")
                .ok()
                .out())
        .isEqualTo("#\na\nb\nb\n#\nc\nd\n#\ne\n");
    assertThat(cluster("", "--expression", "(.)", "--header", "#").ok().out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT name, value FROM data ORDER BY CAST(field1 AS INTEGER) DESC                    | b,10 a,10 a,9 b,9 c,1
          SELECT name, value FROM data WHERE field1 <> '9' ORDER BY name DESC; -- newest        | c,1 b,10 a,10
          SELECT value, name FROM data WHERE name <> 'order by, x'                              | b,10 a,9 b,9 c,1 a,10
          SELECT name, value FROM data WHERE name < 'c' GROUP BY name                           | a,9 a,10 b,10 b,9
          SELECT name, value FROM data GROUP BY name ORDER BY name DESC, CAST(field1 AS INT)    | c,1 b,9 b,10 a,9 a,10
          SELECT name, value FROM data GROUP BY name HAVING count(*) > 1                        | a,9 a,10 b,10 b,9
          SELECT name, max(value) AS value FROM data GROUP BY name                              | a,9 b,9 c,1
          SELECT name, value FROM data ORDER BY length(value) LIMIT 2                           | a,9 b,9
          WITH d AS (SELECT name, value FROM data) SELECT name, value FROM d ORDER BY 2         | a,10 a,9 b,10 b,9 c,1
          """)
  void theStatementIsRealSql(String statement, String lines) {
    assertThat(byStatement(statement).ok().out().lines()).containsExactly(lines.split(" ", -1));
  }

  @Test
  void theStatementReachesNoFile() {
    Path secret = write("secret.csv", "name,value\nx,hidden\n");
    Path copy = path("copy.csv");
    for (String statement :
        List.of(
            "SELECT name, value FROM read_csv('" + secret + "')",
            "SELECT name, value FROM '" + secret + "'",
            "COPY data TO '" + copy + "'",
            "SELECT name, value FROM data; COPY data TO '" + copy + "'",
            "SELECT name, value FROM data) AS d; SELECT (1",
            "DELETE FROM data RETURNING name, value")) {
      assertThat(byStatement(statement).exits(2).says("stmt").out()).isEmpty();
    }
    assertThat(copy).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          expression=(a                                             | expression (a
          expression=a                                              | groupnumber: the expression has no group 1
          expression=(a);additional_groups=1,2                      | additional_groups: the expression has no group 2
          expression=(a);stmt=SELECT name FROM data                 | value
          expression=(a);stmt=SELECT name,value FROM data ORDER BY field1 | field1
          expression=(a);maxrow=3                                   | unknown property "maxrow"
          expression=(a);maxrows=many                               | maxrows
          stmt=SELECT 1                                             | expression
          """)
  void aBadConfigurationIsNamedBeforeAnyInputIsRead(String properties, String message) {
    InputStream untouchable =
        new ByteArrayInputStream(new byte[0]) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            throw new AssertionError("the input was read");
          }
        };
    sheaf(untouchable, "cluster", write("a.properties", properties.replace(';', '\n')).toString())
        .exits(2)
        .says(message);
  }

  @Test
  void linesWithoutAKeyAreCountedKeptOrFatal() {
    String input = "b,1\nnone\n\na,2";
    assertThat(
            cluster(input, "--expression", "(.),")
                .ok()
                .says("2 lines without a key", "line 2")
                .out())
        .isEqualTo("a,2\nb,1\n");
    cluster(input, "--expression", "(.),", "--unmatched", path("rest").toString()).ok();
    assertThat(path("rest")).hasBinaryContent("none\n\n".getBytes(UTF_8));
    cluster(input, "--expression", "(.),", "--strict").exits(1).says("stdin:2:");
  }

  @Test
  void aRegexThatRunsAwayStopsAtItsLine() {
    String input = "x\n".repeat(50_000) + "a".repeat(200) + "\n";
    cluster(input, "--expression", "^(x|(.*a){12}b)", "--memory", "1m")
        .exits(1)
        .says("stdin:50001:", "runs away");
  }

  @Test
  void theOutputMayBeTheInputAndIsWholeOrUntouched() throws IOException {
    String file = write("a.txt", "b,1\r\na,x\r\n").toString();
    sheaf(
            "cluster",
            "--expression",
            "(.),(.)",
            file,
            "-o",
            file,
            "--additional-groups",
            "2",
            "--stmt",
            "SELECT name, value FROM data ORDER BY CAST(field1 AS INT)")
        .exits(1)
        .says("'x'");
    assertThat(Files.readString(path("a.txt"))).isEqualTo("b,1\r\na,x\r\n");
    sheaf("cluster", "--expression", "(.),", file, "-o", file).ok();
    assertThat(Files.readString(path("a.txt"))).isEqualTo("a,x\r\nb,1\r\n");
    assertThat(folder.toFile().list()).containsExactly("a.txt");
  }

  @Test
  void bytesComeOutAsTheyWentIn() {
    String out = path("out").toString();
    String latin = write("latin", "é,1\nz,2\n".getBytes(ISO_8859_1)).toString();
    sheaf("cluster", "--expression", "(.),", latin, "-o", out)
        .exits(1)
        .says("latin:1:", "--encoding");
    sheaf("cluster", "--expression", "(.),", latin, "-o", out, "--encoding", "latin-1").ok();
    assertThat(path("out")).hasBinaryContent("z,2\né,1\n".getBytes(ISO_8859_1));
    sheaf(
            "cluster",
            "--expression",
            "^(.),",
            write("wide", "\uFEFFb,1\r\na,2\r\n".getBytes(UTF_16LE)).toString(),
            "-o",
            out)
        .ok();
    assertThat(path("out")).hasBinaryContent("\uFEFFa,2\r\nb,1\r\n".getBytes(UTF_16LE));
    assertThat(cluster("b,1\ra,2\r", "--expression", "^(.),").ok().out()).isEqualTo("a,2\rb,1\r");
  }

  @Test
  void compressedInputPipesIntoALoad() {
    Result sorted =
        sheaf("cluster", "--expression", "^(\\w),", write("a.gz", gzip("b,1\na,2\n")).toString())
            .ok();
    pipe(sorted.out(), "--columns", "k,n").ok();
    assertRows("a|2", "b|1");
  }

  private Child sortMillions(String statement, int millions) throws IOException {
    try (BufferedWriter out = Files.newBufferedWriter(path("big"))) {
      for (long line = 0; line < millions * 1_000_000L; line++) {
        out.write(
            1_000_000_000 + line * 7919 % (millions * 1_000_000L) + "|" + "x".repeat(80) + "\n");
      }
    }
    Files.createDirectory(path("temp"));
    return child(
            "cluster",
            "--expression",
            "^(\\d+)",
            "--stmt",
            statement,
            path("big").toString(),
            "-o",
            path("out").toString(),
            "--memory",
            "64m",
            "--temp-dir",
            path("temp").toString())
        .capped();
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(strings = {"name", "CAST(name AS BIGINT)"})
  void anInputOfFourTimesTheMemoryLimitIsSorted(String order) throws IOException {
    sortMillions("SELECT name, value FROM data ORDER BY " + order, 3).run().ok();
    long[] next = {1_000_000_000};
    try (Stream<String> lines = Files.lines(path("out"))) {
      assertThat(lines.allMatch(line -> line.startsWith(next[0]++ + "|"))).isTrue();
    }
    assertThat(next[0]).isEqualTo(1_003_000_000);
    assertThat(path("temp")).isEmptyDirectory();
  }

  @Test
  @Tag("slow")
  void aRunThatIsToldToStopLeavesNothing() throws IOException {
    Child run =
        sortMillions("SELECT name, value FROM data ORDER BY CAST(name AS BIGINT)", 2).start();
    while (run.running() && !hasSpilled()) {}
    run.terminate();
    assertThat(run.finish().status()).isNotZero();
    assertThat(path("temp")).isEmptyDirectory();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("big", "temp");
  }

  private boolean hasSpilled() {
    return Stream.of(path("temp").toFile().listFiles())
        .anyMatch(own -> own.list() != null && own.list().length > 0);
  }
}

package dev.sheaf.cli.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sheaf.cli.fixture.PostgresTarget;
import dev.sheaf.cli.fixture.Result;
import dev.sheaf.cli.fixture.TestTarget;
import dev.sheaf.cli.fixture.Workspace;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The five jobs that Zuar Runner's pages print, read from copies kept beside the repository. */
@Tag("server")
class ZuarPagesTest extends Workspace {
  private static final Path PAGES = REPOSITORY.resolveSibling("shared/reference");
  private static final String UNION = "unioned.tables_unioned";
  private static final String MISMATCH = "test.regex_mismatch";

  private Path job;

  @Override
  protected TestTarget openTarget(Path scratch) {
    return new PostgresTarget();
  }

  /** Takes one of a page's jobs, counted from 0, exactly as it is printed. */
  private void extract(String page, int number) throws IOException {
    assumeTrue(Files.isDirectory(PAGES), "no vendor pages at " + PAGES);
    try (DirectoryStream<Path> files = Files.newDirectoryStream(PAGES, page + "_*")) {
      String text = Files.readString(files.iterator().next());
      Matcher start = Pattern.compile("\\{\\s*\"input\"").matcher(text);
      int from = start.results().toList().get(number).start();
      int end = from;
      int depth = 0;
      do {
        char c = text.charAt(end++);
        depth += c == '{' ? 1 : c == '}' ? -1 : 0;
      } while (depth > 0);
      job = Files.writeString(root.resolve("job.json"), text.substring(from, end));
    }
  }

  /** Every database that the job names is mapped to the test's own. */
  private Result run(String... options) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("run", job.toString(), "--json", "--data-dir", folder.toString()));
    Matcher dbo = Pattern.compile("\"dbo\": \"(.*?)\"").matcher(Files.readString(job));
    while (dbo.find()) {
      arguments.addAll(List.of("--connection", dbo.group(1) + "=" + target.url()));
    }
    arguments.addAll(List.of(options));
    return sheaf(arguments.toArray(String[]::new)).ok();
  }

  private void assertTable(String select, String table, String... rows) {
    assertThat(target.query("SELECT " + select + " FROM " + table))
        .map(row -> row.replace(NULL, "-"))
        .containsExactlyInAnyOrder(rows);
  }

  private String header(String table) {
    return String.join(
        " ",
        target.query(
            "SELECT attname FROM pg_attribute WHERE attrelid = '%s'::regclass AND attnum > 0 ORDER BY attnum"
                .formatted(table)));
  }

  private void writeThreeFiles() {
    write("regex_1.csv", "id,name\n1,Ada\n");
    write("regex_2.csv", "id,name\n2,Bo\n");
    write("regex_3.csv", "id,name\n3,Cy\n");
  }

  @Test
  void theSingleFileJob() throws IOException {
    extract("000", 0);
    writeThreeFiles();
    for (int i = 0; i < 2; i++) {
      run();
      assertThat(header("test.regex_1")).isEqualTo("__index__ id name");
      assertTable("*", "test.regex_1", "1|true|Ada");
    }
    write("regex_1.csv", "id,name\n1,Ada\n2,Bo\n");
    run().lists("columns_retyped", "id");
    assertTable("*", "test.regex_1", "1|1|Ada", "2|2|Bo");
    target.execute("DROP TABLE test.regex_1");
    run();
    assertTable("*", "test.regex_1", "1|1|Ada", "2|2|Bo");
  }

  @Test
  void theSingleFileJobTakesOver() throws IOException {
    extract("000", 0);
    writeThreeFiles();
    target.execute(
        "CREATE SCHEMA test",
        "CREATE TABLE test.regex_1 (id boolean, name varchar(30), __index__ integer)",
        "INSERT INTO test.regex_1 VALUES (true, 'Ada', 1), (false, 'Old', 2)");
    run();
    assertTable("*", "test.regex_1", "true|Ada|1");
  }

  @Test
  void theRegexJob() throws IOException {
    extract("000", 1);
    writeThreeFiles();
    run().counts("files_loaded", 3);
    assertThat(header("test.regex")).isEqualTo("__index__ id name __source__ __mtime__");
    assertTable(
        "*",
        "test.regex",
        "1|1|Ada|regex_1.csv|2024-01-01T00:01:00Z",
        "1|2|Bo|regex_2.csv|2024-01-01T00:02:00Z",
        "1|3|Cy|regex_3.csv|2024-01-01T00:03:00Z");
    run().counts("files_unchanged", 3);
    write("regex_2.csv", "id,name\n4,Di\n5,Ed\n");
    run().counts("files_loaded", 1);
    assertTable("id", "test.regex", "1", "3", "4", "5");
    target.execute("DROP TABLE test.regex");
    run().counts("files_loaded", 3);
    assertTable("id", "test.regex", "1", "3", "4", "5");
  }

  @Test
  void theRegexJobTakesOverAnIdThatWasTakenForABoolean() throws IOException {
    extract("000", 1);
    write("regex_1.csv", "id,name\n1,Ada\n");
    target.execute(
        "CREATE SCHEMA test",
        "CREATE TABLE test.regex (__index__ integer, id boolean, name varchar(3), __source__"
            + " varchar(11), __mtime__ timestamp)",
        "INSERT INTO test.regex VALUES (1, true, 'Ada', 'regex_1.csv', '2024-01-01 00:01')");
    run();
    assertTable("id, name", "test.regex", "true|Ada");
    write("regex_22.csv", "id,name\n2,Bobby\n");
    run();
    assertTable("id + 0, name", "test.regex", "1|Ada", "2|Bobby");
  }

  private void writeMismatchedFiles() {
    write("regex_mismatch1.csv", "id,Item,Person\n1,10,Ada\n");
    write("regex_mismatch2.csv", "id,Account Name,Item # ,Person\n2,North,20,Bo\n");
  }

  @Test
  void theMismatchJob() throws IOException {
    extract("001", 0);
    writeMismatchedFiles();
    run("--verbose").says("regex_mismatch2.csv: new", "adding column item_number");
    run().counts("files_unchanged", 2);
    assertThat(header(MISMATCH))
        .isEqualTo("__index__ id item person __source__ __mtime__ account_name item_number");
    assertTable(
        "*",
        MISMATCH,
        "1|1|10|Ada|regex_mismatch1.csv|2024-01-01T00:01:00Z|-|-",
        "1|2|-|Bo|regex_mismatch2.csv|2024-01-01T00:02:00Z|North|20");
    write("regex_mismatch2.csv", "id,Item,Person\n2,20,Bo\n");
    run();
    assertTable("id, item", MISMATCH, "1|10", "2|20");
    target.execute("DROP TABLE " + MISMATCH);
    run();
    assertThat(header(MISMATCH)).isEqualTo("__index__ id item person __source__ __mtime__");
    assertTable("id, item", MISMATCH, "1|10", "2|20");
  }

  @Test
  void theMismatchJobTakesOverAndKeepsTheRowsOfGoneFiles() throws IOException {
    extract("001", 0);
    writeMismatchedFiles();
    target.execute(
        "CREATE SCHEMA test",
        """
        CREATE TABLE test.regex_mismatch (__index__ integer, id integer, item integer, person varchar(3),
          __source__ varchar(19), __mtime__ timestamp, account_name varchar(5), item_number integer)
        """,
        """
        INSERT INTO test.regex_mismatch VALUES
          (1, 0, 5, 'Old', 'regex_mismatch0.csv', '2023-01-01 12:00', NULL, NULL),
          (1, 1, 10, 'Ada', 'regex_mismatch1.csv', '2024-01-01 00:01', NULL, NULL),
          (1, 2, NULL, 'Bo', 'regex_mismatch2.csv', '2024-01-01 00:02', 'North', 20)
        """);
    run();
    run().counts("files_loaded", 0);
    assertTable(
        "id, item_number, __mtime__",
        MISMATCH,
        "0|-|2023-01-01T12:00:00Z",
        "1|-|2024-01-01T00:01:00Z",
        "2|20|2024-01-01T00:02:00Z");
  }

  private void createSources() {
    target.execute(
        "CREATE SCHEMA example",
        "CREATE TABLE example.table_a (id integer, words text, places text, last_update timestamp)",
        "CREATE TABLE example.table_b (id integer, words text, last_update timestamp)",
        "INSERT INTO example.table_a VALUES (1, 'one', 'x', '2024-01-01'), (2, 'two', 'y',"
            + " '2024-01-02')",
        "INSERT INTO example.table_b VALUES (1, 'uno', '2024-01-01')");
  }

  private void assertUnion(String... rows) {
    assertTable("table_name, id, words, places", UNION, rows);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void theUnionJobs(int number) throws IOException {
    extract("003", number);
    createSources();
    for (int i = 0; i < 2; i++) {
      run();
      assertThat(header(UNION)).isEqualTo("id words places last_update table_name");
      assertUnion("a|1|one|x", "a|2|two|y", "b|1|uno|-");
    }
    target.execute("UPDATE example.table_b SET words = 'eins', last_update = '2024-02-01'");
    run();
    assertUnion("a|1|one|x", "a|2|two|y", "b|1|eins|-");
    target.execute("DROP TABLE " + UNION);
    run();
    assertUnion("a|1|one|x", "a|2|two|y", "b|1|eins|-");
    target.execute("DELETE FROM example.table_a WHERE id = 1");
    run();
    assertTable("count(*)", UNION, number == 0 ? "2" : "3");
    extract("003", 1 - number);
    run();
    assertUnion("a|2|two|y", "b|1|eins|-");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void theUnionJobsTakeOver(int number) throws IOException {
    extract("003", number);
    createSources();
    target.execute(
        "CREATE SCHEMA unioned",
        "CREATE TABLE "
            + UNION
            + " (id integer, words varchar(3), places varchar(1), last_update timestamp, table_name"
            + " varchar(1))",
        "INSERT INTO "
            + UNION
            + " VALUES (1, 'old', 'x', '2023-01-01', 'a'), (1, 'uno', NULL, '2024-01-01', 'b')");
    for (int i = 0; i < 2; i++) {
      run();
      assertUnion("a|1|one|x", "a|2|two|y", "b|1|uno|-");
    }
  }
}

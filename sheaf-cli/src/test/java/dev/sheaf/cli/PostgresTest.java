package dev.sheaf.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.PostgresTarget;
import dev.sheaf.cli.fixture.Result;
import dev.sheaf.cli.fixture.TestTarget;
import dev.sheaf.cli.fixture.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What only PostgreSQL has: passwords, and limits of its own. */
@Tag("server")
class PostgresTest extends Workspace {
  private PostgresTarget postgres;

  @Override
  protected TestTarget openTarget(Path scratch) {
    postgres = new PostgresTarget();
    return postgres;
  }

  @Test
  void thePasswordReachesNoReportOrLedger() {
    write("a.csv", "id\n1\n");
    List<Result> results =
        List.of(
            load("--dry-run").ok(),
            load().ok(),
            load("--json").ok(),
            load("--no-such-option").exits(2),
            sheaf("status", "--from", target.url()).ok(),
            sheaf("query", "SELECT nope", "--from", target.url()).exits(1));
    assertThat(results.toString()).doesNotContain(postgres.password());
    for (String table : target.tables()) {
      assertThat(target.query("SELECT * FROM " + table).toString())
          .doesNotContain(postgres.password());
    }
  }

  @Test
  void aWrongPasswordIsNotEchoed() {
    write("a.csv", "id\n1\n");
    String url = target.url().replace(postgres.password(), "not-the-secret");
    Result result = sheaf("load", folder.toString(), "--to", url, "--table", "t").exits(1);
    assertThat(result.says("password").toString()).doesNotContain("not-the-secret");
  }

  @Test
  void thePasswordMayComeFromTheDriversFile() {
    write("a.csv", "id\n1\n");
    Path passwords = write("../pgpass", "*:*:*:*:" + postgres.password() + "\n");
    String url = target.url().replace(":" + postgres.password(), "");
    child("load", folder.toString(), "--to", url, "--table", "t")
        .with("PGPASSFILE", passwords.toString())
        .run()
        .ok();
    assertRows("1");
  }

  @Test
  void moreColumnsThanATableHoldsAreRefused() {
    String header = IntStream.range(0, 1700).mapToObj(n -> "c" + n).collect(joining(","));
    Result result = loadText(header + "\n" + "1,".repeat(1699) + "1\n").exits(1);
    assertThat(result.err()).containsPattern("1,?600");
    assertNothingWritten();
  }
}

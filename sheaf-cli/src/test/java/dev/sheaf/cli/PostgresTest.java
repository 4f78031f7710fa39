package dev.sheaf.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.PostgresTarget;
import dev.sheaf.cli.fixture.Result;
import dev.sheaf.cli.fixture.TestTarget;
import dev.sheaf.cli.fixture.Workspace;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
  void numbersOfEverySizeAndScaleArriveExactly() {
    Random random = new Random(1);
    List<int[]> sizes = new ArrayList<>();
    for (int digits : List.of(9, 13, 14, 18, 19, 38, 39, 70)) {
      IntStream.of(0, 1, 2, 4, 7).forEach(scale -> sizes.add(new int[] {digits, scale}));
    }
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < 600; row++) {
      StringJoiner values = new StringJoiner("|");
      for (int[] size : sizes) {
        BigInteger limit = BigInteger.TEN.pow(row % (size[0] + 1));
        BigInteger digits =
            row < 100 ? limit.subtract(BigInteger.ONE) : new BigInteger(300, random).mod(limit);
        values.add(
            new BigDecimal(row % 3 == 0 ? digits.negate() : digits, size[1]).toPlainString());
      }
      rows.add(values.toString());
    }
    List<String> names = sizes.stream().map(size -> "c" + size[0] + "_" + size[1]).toList();
    loadText(csv(String.join("|", names), rows.size(), row -> rows.get(row - 1))).ok();
    assertThat(types().values()).doesNotContain("text", "double");
    assertThat(rows("concat_ws('|', " + String.join(", ", names) + ")")).isEqualTo(rows);
  }

  @Test
  void textOfAnyLengthArrivesWhole() {
    List<String> texts =
        IntStream.of(1, 64, 65, 130_000, 1, 131_072, 131_073, 400_000, 63)
            .mapToObj(length -> "xyz".repeat(length).substring(0, length))
            .toList();
    loadText(
            csv(
                "a,b,c",
                texts.size(),
                row -> texts.get(row - 1) + "," + row + "," + texts.get(row - 1)))
        .ok();
    assertThat(rows("a")).isEqualTo(texts);
    assertThat(rows("c")).isEqualTo(texts);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aLargeLoadMakesDoWithFewConnections(int allowed) {
    String role = "limited_" + allowed;
    target.execute(
        "CREATE ROLE %s LOGIN PASSWORD '%s' CONNECTION LIMIT %s"
            .formatted(role, postgres.password(), allowed),
        "GRANT CREATE ON SCHEMA public TO " + role);
    for (String name : List.of("a.csv", "b.csv")) {
      write(name, csv("id,note", 50_000, row -> row + "," + "n".repeat(100)));
    }
    String url = target.url().replaceFirst("//\\w+:", "//" + role + ":");
    sheaf("load", folder.toString(), "--to", url, "--table", "t").ok();
    assertThat(total("count(*), sum(id)")).isEqualTo("100000|2500050000");
  }

  @Test
  void moreColumnsThanATableHoldsAreRefused() {
    String header = IntStream.range(0, 1700).mapToObj(n -> "c" + n).collect(joining(","));
    Result result = loadText(header + "\n" + "1,".repeat(1699) + "1\n").exits(1);
    assertThat(result.err()).containsPattern("1,?600");
    assertNothingWritten();
  }
}

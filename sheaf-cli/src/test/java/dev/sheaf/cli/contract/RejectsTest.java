package dev.sheaf.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.EveryTarget;
import dev.sheaf.cli.fixture.Result;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every record is accounted for, and the exit status says what happened. */
class RejectsTest extends EveryTarget {
  private static final String ONE_BAD_ROW_IN_FOUR = "a,b\n1,2\n3,4,5\n7,8\n9,10\n";

  @Test
  void aLongRowIsRejectedWithItsPlaceAndText() {
    loadText("a,b\n1,2\n3,4,5\n7,8\n", "--json")
        .exits(3)
        .counts("rows_loaded", 2)
        .counts("rows_rejected", 1);
    assertThat(rows("a, b, __index__")).containsExactly("1|2|1", "7|8|3");
    assertThat(rejects("source, line, raw")).containsExactly("a.csv|3|3,4,5");
  }

  @Test
  void theLineIsThePhysicalLine() {
    loadText("a,b\n1,\"x\ny\"\n\n3,4,5\n7,z\n").exits(3);
    assertThat(rejects("line")).containsExactly("5");
    assertThat(rows("__index__")).containsExactly("1", "3");
  }

  @Test
  void aRejectedRowDoesNotChangeAType() {
    loadText("a,b\n1,2\nx,y,z\n7,8\n").exits(3);
    assertSchema("a integer, b integer");
  }

  @Test
  void aRejectMayHoldNul() {
    loadText("a,b\n1,2\n3,\0,5\n7,8\n").exits(3);
    assertThat(rejects("line")).containsExactly("3");
  }

  @Test
  void aChangedFileReplacesItsRejects() {
    write("b.csv", ONE_BAD_ROW_IN_FOUR);
    loadText(ONE_BAD_ROW_IN_FOUR).exits(3);
    load().ok();
    assertThat(rejects("source")).containsExactly("a.csv", "b.csv");
    loadText("a,b\n1,2\n").ok();
    assertThat(rejects("source")).containsExactly("b.csv");
    delete("b.csv");
    load("--mirror").ok();
    assertThat(rejects("source")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "25%"})
  void withinTheLimitIsASuccess(String limit) {
    loadText(ONE_BAD_ROW_IN_FOUR, "--max-rejects", limit).ok();
    assertRows("1|2", "7|8", "9|10");
    assertThat(rejects("line")).containsExactly("3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--max-rejects=0", "--max-rejects=20%", "--strict"})
  void pastTheLimitNothingIsWritten(String option) {
    loadText(ONE_BAD_ROW_IN_FOUR, option).exits(1).says("a.csv:3");
    assertNothingWritten();
  }

  @Test
  void aFailedRunLeavesRowsTypesAndLedgerAlone() {
    loadText("a,b\n1,2\n").ok();
    List<Object> before = snapshot();
    write("a.csv", "a,b,c\nx,2,3\n");
    write("b.csv", ONE_BAD_ROW_IN_FOUR);
    load("--strict").exits(1);
    assertThat(snapshot()).isEqualTo(before);
    load("--json").exits(3).counts("files_loaded", 2);
  }

  @Test
  void anErrorLeadsWithThePlaceAndEndsWithTheWayOut() {
    write("sales/march.csv", "id,amount\n1,2.5\n2,about 40\n3,4\n");
    Result result =
        loadOnly("*/*.csv", "--type", "amount=decimal", "--strict")
            .exits(1)
            .says("error: sales/march.csv:3:", "amount", "about 40", "nothing was written");
    assertThat(result.err().lines().toList().getLast()).startsWith("hint:").contains("--strict");
  }

  @Test
  void cutGzipFilesAreNamedAndTriedAgain() {
    byte[] whole = gzip(csv("n", 5000, Integer::toString));
    write("good.csv.gz", gzip("n\n-1\n"));
    write("half.csv.gz", Arrays.copyOf(whole, whole.length / 2));
    write("tail.csv.gz", Arrays.copyOf(whole, whole.length - 8));
    load().exits(3).says("half.csv.gz", "tail.csv.gz");
    assertRows("-1");
    load("--json").exits(3).counts("files_failed", 2).counts("files_unchanged", 1);
    write("half.csv.gz", whole);
    write("tail.csv.gz", whole);
    load().ok();
    assertThat(total("count(*)")).isEqualTo("10001");
  }

  @Test
  void aFileThatFailsKeepsItsEarlierRows() {
    write("a.csv.gz", gzip("n\n1\n"));
    load().ok();
    byte[] whole = gzip("n\nx\ny\n");
    write("a.csv.gz", Arrays.copyOf(whole, whole.length - 8));
    write("b.csv", "n\n2\n");
    load("--mirror").exits(3).says("a.csv.gz");
    assertColumn("n", "integer", "1", "2");
  }

  @Test
  void aPatternThatMatchesNothingIsAnErrorOnANewTable() {
    loadOnly("nothing_*.csv").exits(1).says("nothing_*.csv");
    assertNothingWritten();
  }
}

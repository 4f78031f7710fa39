package dev.sheaf.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What only DuckDB has: a block size, and loads that go straight into a table that exists. */
class DuckDbTest extends Workspace {
  private static final int MANY = 130_000;

  private List<String> blockSize() {
    return target.query("SELECT block_size FROM pragma_database_size()");
  }

  @Test
  void aFileMadeForAWideTableHasSmallBlocksAndIsContinued() {
    String header = IntStream.range(0, 300).mapToObj(n -> "c" + n).collect(joining(","));
    String text = "long text ".repeat(20_000);
    loadText(header + "\n" + "1,".repeat(299) + text + "\n").ok();
    assertThat(blockSize()).containsExactly("65536");
    write("b.csv", "c0,c299\n2.5,short\n");
    load().ok();
    assertThat(rows("c0, length(c299)")).containsExactly("1|200000", "2.5|5");
  }

  @Test
  void otherFilesHaveTheUsualBlocks() {
    loadText("id\n1\n").ok();
    assertThat(blockSize()).containsExactly("262144");
  }

  @Test
  void whatAKilledRunLeftOfANewFileIsCleared() {
    Path drafts = write("../target.duckdb.tmp-new/0123", "half a header").getParent();
    assertThat(drafts.resolveSibling("target.duckdb")).hasToString(target.url());
    loadText("id\n1\n").ok();
    assertRows("1");
    assertThat(drafts).doesNotExist();
  }

  @Test
  void theLogOfADeletedFileIsNotReplayed() throws IOException {
    target.execute(
        "PRAGMA disable_checkpoint_on_shutdown", "CREATE TABLE t AS SELECT 'stale' AS id");
    assertThat(Path.of(target.url() + ".wal")).isNotEmptyFile();
    Files.delete(Path.of(target.url()));
    loadText("id\n1\n").ok();
    assertRows("1");
  }

  /** Large enough that DuckDB writes rows to its file before the commit. */
  @Test
  @Tag("slow")
  void aLargeLoadThatFailsAtItsEndLeavesTheTableAsItWas() {
    loadText("id,note\n1,old\n", "--type", "id=integer").ok();
    String note = "n".repeat(30);
    write("a.csv", csv("id,note,extra", MANY, row -> row + "," + note + ",7"));
    write("b.csv", csv("id,note", MANY, row -> (row == MANY ? "x" : row) + "," + note));
    List<Object> before = snapshot();
    load("--strict").exits(1);
    assertThat(snapshot()).isEqualTo(before);

    load().exits(3);
    assertThat(total("count(*), count(extra), count(DISTINCT note)"))
        .isEqualTo((2 * MANY - 1) + "|" + MANY + "|1");
  }
}

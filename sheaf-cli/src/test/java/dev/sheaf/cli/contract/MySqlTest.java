package dev.sheaf.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.Child;
import dev.sheaf.cli.fixture.MySqlTarget;
import dev.sheaf.cli.fixture.Result;
import dev.sheaf.cli.fixture.TestTarget;
import dev.sheaf.cli.fixture.Workspace;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only MySQL has: DDL that commits itself, LOAD DATA, and limits of its own. */
@Tag("server")
class MySqlTest extends Workspace {
  @Override
  protected TestTarget openTarget(Path scratch) {
    return new MySqlTarget();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void valuesAreExactWithAndWithoutLoadData(int localInfile) {
    String decimal = "9".repeat(35) + "." + "1".repeat(30);
    String fine = "0." + "1".repeat(31);
    String text = "\\N\t\n\r\\ 😎" + "é".repeat(70_000);
    target.execute("SET GLOBAL local_infile = " + localInfile);
    try {
      loadText(
              "id,n,fine,z,s\n1,%s,%s,2099-01-01T00:00:00.000001+02:00,\"%s\"\n"
                  .formatted(decimal, fine, text))
          .ok();
    } finally {
      target.execute("SET GLOBAL local_infile = 1");
    }
    assertSchema("id integer, n decimal(65,30), fine text, z timestamptz, s text");
    assertRows(String.join("|", "1", decimal, fine, "2098-12-31T22:00:00.000001Z", text));
  }

  @Test
  void manyTextColumnsFit() {
    loadText(wide("c") + wide("v")).ok();
    assertThat(rows("c0, c599")).containsExactly("v0|v599");
  }

  private static String wide(String stem) {
    return IntStream.range(0, 600)
        .mapToObj(i -> stem + i)
        .collect(Collectors.joining(",", "", "\n"));
  }

  @Test
  void aHeldColumnNeverCutsAValue() {
    loadText("id,s\n1,ab\n").ok();
    target.execute("ALTER TABLE t MODIFY s varchar(2)");
    write("b.csv", "id,s\n2,\"ab  \"\n");
    load("--schema", "add").exits(1);
    assertRows("1|ab");
  }

  @Test
  void aFailedCommitUndoesItsChangesToColumns() {
    loadText("id,v,w,old\n1,x,5,9\n").ok();
    target.execute("ALTER TABLE t ADD CHECK (id < 2)");
    List<Object> before = snapshot();
    List<String> tables = target.tables();
    loadText("id,v,w,fresh\n2,7,0.5,y\n", "--rename", "w=width").exits(1);
    assertThat(snapshot()).isEqualTo(before);
    assertThat(target.tables()).containsExactlyInAnyOrderElementsOf(tables);
  }

  @Test
  @Tag("slow")
  void aRunKilledBetweenItsDdlAndItsCommitIsUndone() throws SQLException {
    loadText("id,v,w\n1,x,5\n").ok();
    write("a.csv", "id,v,w,fresh\n2,7,0.5,y\n");
    try (Connection other = target.connect();
        Statement statement = other.createStatement()) {
      other.setAutoCommit(false);
      statement.execute("SELECT * FROM _sheaf_tables FOR UPDATE");
      Child run = loadInChild().start();
      while (run.running() && !columns().contains("fresh")) {
        assertThat(rows("id")).containsExactly("1");
      }
      run.kill();
    }
    assertRows("1|x|5|" + NULL);
    load().ok();
    assertSchema("id integer, v integer, w decimal(18,1), fresh text");
    assertRows("2|7|0.5|y");
  }

  @Test
  void theNextRunCompletesACommitWhoseLastChangeWasHeldUp() throws SQLException {
    loadText("id,old\n1,2\n").ok();
    try (Connection reader = target.connect();
        Statement statement = reader.createStatement()) {
      reader.setAutoCommit(false);
      statement.execute("SELECT * FROM t");
      loadText("id\n3\n", "--lock-timeout", "1s").exits(4);
    }
    assertRows("3|" + NULL);
    load("--json").ok().counts("files_loaded", 0);
    assertRows("3");
  }

  @Test
  void aChangeOfTypeKeepsDefaultsCommentsAndIndexes() {
    loadText("v\n1\n").ok();
    target.execute(
        "ALTER TABLE t MODIFY v bigint NOT NULL DEFAULT 4 COMMENT 'it''s mine', ADD UNIQUE by_v"
            + " (v)");
    loadText("v\n0.5\n").ok();
    assertThat(target.query("SHOW CREATE TABLE t").getFirst())
        .contains("decimal(18,1) NOT NULL DEFAULT", "it''s mine", "UNIQUE KEY");
  }

  @Test
  void aViewOfADroppedColumnIsNamed() {
    loadText("id,old\n1,2\n").ok();
    target.execute("CREATE VIEW mine AS SELECT x.old FROM t x");
    loadText("id\n3\n").exits(1).says("view mine");
    assertRows("1|2");
  }

  @Test
  void aTableWithoutTransactionsIsRefused() {
    target.execute("CREATE TABLE t (id int) ENGINE = MyISAM");
    loadText("id\n1\n").exits(1).says("InnoDB");
  }

  @Test
  void aUnionWithinTheServerKeepsSheafsTypesAndInventsNoDate() {
    write("a.csv", "b,z,d\ntrue,2025-01-01T00:00:00Z,2025-01-02\n");
    sheaf("load", folder.toString(), "--to", target.url(), "--table", "a").ok();
    target.execute("CREATE TABLE b (d date)", "INSERT INTO b VALUES ('2019-06-00')");
    unionFrom(target, "a").ok();
    assertThat(select("b, z, d")).containsExactly("true|2025-01-01T00:00:00Z|2025-01-02");
    unionFrom(target, "b").exits(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sslMode=verify-full", "ssl-mode=VERIFY_IDENTITY", "password=wrong"})
  void optionsReachTheDriverAndNoPasswordIsShown(String option) {
    String url = target.url() + (target.url().contains("?") ? "&" : "?") + option;
    Result result = sheaf("query", "SELECT 1", "--from", url).exits(1);
    assertThat(result.err())
        .containsPattern("(?i)ssl|certif|denied")
        .doesNotContain(((MySqlTarget) target).password(), "wrong");
  }
}

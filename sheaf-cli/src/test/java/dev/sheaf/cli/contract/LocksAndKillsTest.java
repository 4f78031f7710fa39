package dev.sheaf.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.Child;
import dev.sheaf.cli.fixture.EveryTarget;
import dev.sheaf.cli.fixture.TestTarget.Capability;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs in processes of their own, which compete or die. */
@Tag("slow")
class LocksAndKillsTest extends EveryTarget {
  private static final int FILES = 8;
  private static final int ROWS_PER_FILE = 50_000;
  private static final String ALL_ROWS = Integer.toString(FILES * ROWS_PER_FILE + 1);

  /** One row is loaded; the files that wait would add many, widen a column and add another. */
  @BeforeEach
  void loadOneRow() {
    loadText("id,v\n0,1\n").ok();
    for (int file = 0; file < FILES; file++) {
      int first = file * ROWS_PER_FILE;
      write(
          "b" + file + ".csv",
          csv("id,v,note", ROWS_PER_FILE, row -> (first + row) + ",0.5,n" + (first + row) * 7919L));
    }
  }

  @Test
  void twoRunsTakeTurns() {
    Child first = loadInChild("--json").start();
    Child second = loadInChild("--json").start();
    assertThat(
            Stream.of(first, second)
                .map(run -> run.finish().ok().json().get("files_loaded").number()))
        .containsExactlyInAnyOrder(0L, (long) FILES);
    assertEveryRowOnce();
  }

  @Test
  void aKilledRunLeavesTheOldRowsOrTheNewAndIsClearedUp() {
    List<String> tables = target.tables();
    List<Object> before = snapshot();
    startAndAwaitWriting().kill();
    if (!total("count(*)").equals(ALL_ROWS)) {
      if (target.has(Capability.TRANSACTIONAL_DDL)) {
        assertThat(snapshot()).isEqualTo(before);
      } else {
        assertThat(rows("id, v")).containsExactly("0|1");
      }
    }
    load().ok();
    assertEveryRowOnce();
    assertThat(target.tables()).containsExactlyInAnyOrderElementsOf(tables);
  }

  @Test
  void aWaitingRunTakesOverFromAKilledOne() {
    Child first = startAndAwaitWriting();
    Child second = loadInChild().start();
    first.kill();
    second.finish().ok();
    assertEveryRowOnce();
  }

  @Test
  void readersSeeTheOldRowsOrTheNew() {
    needs(Capability.READERS_DURING_A_RUN);
    Child run = loadInChild("--mode", "full").start();
    while (run.running()) {
      assertThat(total("count(*)")).isIn("1", ALL_ROWS);
    }
    run.finish().ok();
    assertEveryRowOnce();
  }

  @Test
  void lockTimeoutBoundsTheWait() throws SQLException {
    Connection holder = target.occupy("t");
    try (holder) {
      loadInChild("--lock-timeout", "1s").run().exits(1).says("--lock-timeout");
    }
    assertRows("0|1");
  }

  private Child startAndAwaitWriting() {
    long enough = target.footprint() + 256 * 1024;
    Child run = loadInChild().start();
    boolean writing = false;
    while (!writing && run.running()) {
      writing = target.footprint() > enough;
    }
    return run;
  }

  private void assertEveryRowOnce() {
    assertThat(total("count(*), count(DISTINCT id), sum(v)"))
        .isEqualTo(ALL_ROWS + "|" + ALL_ROWS + "|" + (FILES * ROWS_PER_FILE / 2 + 1));
  }
}

package dev.sheaf.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sheaf.Job;
import dev.sheaf.Progress;
import dev.sheaf.Report;
import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.Status;
import dev.sheaf.cli.fixture.DuckDbTarget;
import dev.sheaf.cli.fixture.EveryTarget;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Things that happen in the middle of a run, timed through the Java API's progress calls. */
class InterruptionsTest extends EveryTarget {
  private Job job() {
    return Job.builder().files(folder.toString()).to(target.url()).table("t").build();
  }

  private Report runAndAt(Progress.Stage moment, Runnable event) {
    AtomicBoolean happened = new AtomicBoolean();
    return Sheaf.run(
        job(),
        new Progress() {
          @Override
          public void started(Stage stage, long bytes) {
            if (stage == moment && !happened.getAndSet(true)) {
              event.run();
            }
          }
        });
  }

  @Test
  void aFirstRunThatIsOvertakenStartsAgain() {
    assumeTrue(target instanceof DuckDbTarget, "others hold their lock from the start");
    write("a.csv", "id\n1\n");
    write("b.csv", "id,n\n2,x\n");
    Report report = runAndAt(Progress.Stage.LEARN, () -> loadOnly("a.csv").ok());
    assertThat(report.rowsLoaded()).isEqualTo(1);
    assertRows("1|" + NULL, "2|x");
  }

  @ParameterizedTest
  @EnumSource(names = {"LEARN", "STAGE"})
  void aFileThatChangesKeepsItsOldRowsAndHasNoSayInTheTypes(Progress.Stage moment) {
    loadText("id,n\n1,1\n").ok();
    write("a.csv", "id,n\n1,one\n");
    write("b.csv", "id,n\n2,2\n");
    Report report = runAndAt(moment, () -> write("a.csv", "id,n\n1,uno\n"));
    assertThat(report.status()).isEqualTo(Status.DONE_WITH_REJECTS);
    assertThat(report.plan().failures().getFirst().message()).startsWith("a.csv: the file changed");
    assertColumn("n", "integer", "1", "2");
    load().ok();
    assertColumn("n", "text", "uno", "2");
  }

  @Test
  void aFileThatTurnsIntoBadBytesFailsAlone() {
    write("a.csv", "id,t\n1,abcd\n");
    write("b.csv", "id,t\n2,b\n");
    byte[] bad = {'i', 'd', ',', 't', '\n', '1', ',', 'a', (byte) 0xE9, 'c', 'd', '\n'};
    assertThat(runAndAt(Progress.Stage.STAGE, () -> write("a.csv", bad)).filesFailed()).isOne();
    assertRows("2|b");
  }

  @Test
  void aFileThatVanishesFailsAlone() {
    write("a.csv", "id\n1\n");
    write("b.csv", "id\n2\n");
    assertThat(runAndAt(Progress.Stage.STAGE, () -> delete("a.csv")).filesFailed()).isOne();
    assertRows("2");
  }

  @ParameterizedTest
  @EnumSource(names = {"LEARN", "PLAN", "STAGE"})
  void aCancelledRunChangesNothing(Progress.Stage moment) {
    loadText("id\n1\n").ok();
    write("b.csv", "id,more\nx,y\n");
    List<Object> before = snapshot();
    List<String> tables = target.tables();
    AtomicBoolean cancelled = new AtomicBoolean();
    Progress progress =
        new Progress() {
          @Override
          public void started(Stage stage, long bytes) {
            cancelled.compareAndSet(false, stage == moment);
          }

          @Override
          public boolean isCancelled() {
            return cancelled.get();
          }
        };
    assertThatThrownBy(() -> Sheaf.run(job(), progress))
        .isInstanceOf(SheafException.class)
        .hasMessageContaining("cancelled");
    assertThat(snapshot()).isEqualTo(before);
    assertThat(target.tables()).containsExactlyInAnyOrderElementsOf(tables);
  }

  @Test
  void aTargetThatFailsCatchesUpOnTheNextRun() {
    write("a.csv", "id\n1\n");
    String second = write("../blocked.duckdb", "not a database").toString();
    load("--to", second).exits(4).says("blocked.duckdb was not loaded");
    delete("../blocked.duckdb");
    load("--to", second).ok();
    assertRows("1");
    sheaf("query", "SELECT id FROM t", "--from", second, "--format", "csv").ok().prints("id\n1\n");
  }
}

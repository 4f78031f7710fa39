package dev.sheaf.cli.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.EveryTarget;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Johns Hopkins daily reports: 25 files, five headers and four spellings of a time. */
class CovidReportsTest extends EveryTarget {

  @Test
  void loadExactlyWithNoOptionsAndOnlyOnce() {
    String files = Corpus.find("jhu-covid/files").resolve("*.csv").toString();
    loadOnly(files, "--json").ok().counts("files_loaded", 25).counts("rows_loaded", 36_396);
    assertExact();
    loadOnly(files, "--json").ok().counts("files_unchanged", 25).counts("rows_loaded", 0);
    assertExact();
  }

  @Test
  void loadExactlyInSeveralRuns() {
    Path files = Corpus.find("jhu-covid/files");
    for (String pattern : List.of("04-*.csv", "01-*.csv", "03-*.csv", "*.csv")) {
      loadOnly(files.resolve(pattern).toString()).ok();
    }
    assertExact();
  }

  private void assertExact() {
    assertThat(total("count(*), sum(confirmed), count(confirmed), sum(deaths), count(deaths)"))
        .isEqualTo("36396|507137047|36377|8216892|36223");
    assertThat(types())
        .containsEntry("confirmed", "integer")
        .containsEntry("last_update", "timestamp");
    assertThat(columns())
        .filteredOn(name -> name.startsWith("province"))
        .containsExactly("province_state");
    assertThat(target.query("SELECT __source__, count(*) FROM t GROUP BY __source__"))
        .containsExactlyInAnyOrderElementsOf(Corpus.rowsPerFile("jhu-covid"));
    assertThat(target.query("SELECT last_update FROM t WHERE __index__ = 1"))
        .contains(
            "2020-01-22 17:00:00",
            "2020-01-23 17:00:00",
            "2020-02-01 11:53:00",
            "2020-02-02 23:43:02",
            "2020-04-02 23:25:00");
  }
}

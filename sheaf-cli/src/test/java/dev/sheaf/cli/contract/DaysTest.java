package dev.sheaf.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.EveryTarget;
import org.junit.jupiter.api.Test;

/** Files with dates: ranges, keys, and the days that status shows. */
class DaysTest extends EveryTarget {
  private void writeDays(int... days) {
    for (int day : days) {
      write("s_2025-01-0" + day + ".csv", "id,n\n1," + day + "\n");
    }
  }

  @Test
  void aRangeLoadsItsDaysAgainAndNoOthers() {
    writeDays(1, 2, 3, 4);
    load("--file-date", "yyyy-MM-dd", "--until", "2025-01-03").ok();
    assertThat(rows("n")).containsExactly("1", "2", "3");
    write("s_2025-01-01.csv", "id,n\n1,10\n");
    delete("s_2025-01-03.csv");
    load("--mode", "range", "--since", "2025-01-02", "--json").ok().counts("files_loaded", 2);
    assertThat(rows("n")).containsExactly("1", "2", "3", "4");
    delete("s_2025-01-02.csv");
    load("--mode", "range", "--since", "2025-01-03", "--mirror").ok();
    assertThat(rows("n")).containsExactly("1", "2", "4");
    load().ok();
    assertThat(rows("n, file_date"))
        .containsExactly("10|2025-01-01", "2|2025-01-02", "4|2025-01-04");
  }

  @Test
  void aRangeOfEventsLoadsWholeFiles() {
    write("a.csv", "at\n2025-01-01 10:00:00\n2025-01-03 10:00:00\n");
    write("b.csv", "at\n2025-01-05 10:00:00\n");
    load("--time-source", "at", "--mode", "range", "--since", "2025-01-03", "--until", "2025-01-04")
        .ok();
    assertColumn("event_date", "date", "2025-01-01", "2025-01-03");
    load().ok();
    sheaf("status", "--from", target.url())
        .ok()
        .prints("days loaded: 3", "by event_date", "days missing: 2025-01-02, 2025-01-04");
  }

  @Test
  void aRangeOfEventsSaysThatItCannotMirrorAGoneFile() {
    write("a.csv", "at\n2025-01-01 10:00:00\n");
    write("b.csv", "at\n2025-01-05 10:00:00\n");
    load("--time-source", "at").ok();
    delete("a.csv");
    load("--mode", "range", "--since", "2025-01-01", "--mirror").ok().says("a.csv: gone");
    assertThat(total("count(*)")).isEqualTo("2");
    load("--mirror").ok();
    assertThat(total("count(*)")).isEqualTo("1");
  }

  @Test
  void theLatestFileDateWinsAKeyWhateverTheModifiedTime() {
    writeDays(5, 1);
    load("--file-date", "yyyy-MM-dd", "--key", "id").ok();
    writeDays(2);
    load().ok();
    assertRows("1|5|2025-01-05");
    sheaf("status", "--from", target.url()).ok().prints("days missing: 2025-01-03 to 2025-01-04");
    delete("s_2025-01-05.csv");
    load("--mirror").ok();
    assertRows("1|2|2025-01-02");
  }

  @Test
  void theDatesOfGoneFilesOutliveAChangeOfType() {
    write("a_2025-01-01.csv", "n,ts\n1.50,86400\n");
    load("--file-date", "yyyy-MM-dd", "--time-source", "ts", "--time-format", "epoch-seconds").ok();
    delete("a_2025-01-01.csv");
    write("b_2025-01-02.csv", "n,ts\nx,0\n");
    load().ok();
    assertThat(rows("n, file_date, event_date"))
        .containsExactly("1.50|2025-01-01|1970-01-02", "x|2025-01-02|1970-01-01");
  }

  @Test
  void aNewShiftReachesFilesThatTheRunDoesNotList() {
    writeDays(2, 3);
    load("--file-date", "yyyy-MM-dd").ok();
    loadOnly("s_2025-01-03.csv", "--file-date-shift", "-1").ok();
    assertColumn("file_date", "date", "2025-01-01", "2025-01-02");
  }
}

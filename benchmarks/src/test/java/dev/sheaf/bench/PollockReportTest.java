package dev.sheaf.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PollockReportTest {
  @Test
  void weighsOnlyTheFilesScored() {
    var report = new PollockReport();
    report.add(new PollockReport.Entry("a.csv", 3, 10, ""));
    report.add(new PollockReport.Entry("b.csv", 1, 0, "exit 1"));
    assertThat(report.simple()).isEqualTo(5);
    assertThat(report.weighted()).isEqualTo(7.5);
  }

  @ParameterizedTest
  @CsvSource({
    "row_extra_quote12_col3.csv, row_extra_quote",
    "row_less_sep_row0_col1.csv, row_less_sep",
    "row_field_delimiter_7_0x20.csv, row_field_delimiter",
    "file_field_delimiter_0x3B.csv, file_field_delimiter_0x3B"
  })
  void groupsRowFaultsByKind(String file, String kind) {
    assertThat(new PollockReport.Entry(file, 1, 10, "").kind()).isEqualTo(kind);
  }
}

package dev.sheaf.cli.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.Result;
import dev.sheaf.cli.fixture.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways people write numbers, dates and nulls. */
class SpellingsTest extends Workspace {
  /**
   * Each line gives a column's values, its type and what it holds, with values apart by a tilde.
   */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 ~ -5 ~ 12                          | integer       | 0 ~ -5 ~ 12
          1 ~ 0                                | integer       | 1 ~ 0
          true ~ FALSE ~ True                  | boolean       | true ~ false ~ true
          0.1 ~ 0.20 ~ .5                      | decimal(18,2) | 0.1 ~ 0.2 ~ 0.5
          1.040 ~ 2.500                        | decimal(18,3) | 1.04 ~ 2.5
          1.5e3 ~ 25E-2                        | decimal(18,2) | 1500 ~ 0.25
          9223372036854775808 ~ 1              | decimal(38,0) | 9223372036854775808 ~ 1
          1,234,567 ~ 1,040                    | integer       | 1234567 ~ 1040
          1.234.567 ~ 1.040                    | integer       | 1234567 ~ 1040
          1,234.50 ~ 7                         | decimal(18,2) | 1234.5 ~ 7
          1.234,50 ~ 1,040                     | decimal(18,3) | 1234.5 ~ 1.04
          1 234,50 ~ 7,25                      | decimal(18,2) | 1234.5 ~ 7.25
          ,9 ~ -,5 ~ 2                         | decimal(18,1) | 0.9 ~ -0.5 ~ 2
          (12.50) ~ 3 ~ (1,200.00)             | decimal(18,2) | -12.5 ~ 3 ~ -1200
          $1,200.50 ~ -$3.00 ~ ($4.25)         | decimal(18,2) | 1200.5 ~ -3 ~ -4.25
          12,50 € ~ 1.300,00 €                 | decimal(18,2) | 12.5 ~ 1300
          £5 ~ £6                              | integer       | 5 ~ 6
          2025-01-09 ~ 2024-02-29              | date          | 2025-01-09 ~ 2024-02-29
          2025/01/09 ~ 2025/12/31              | date          | 2025-01-09 ~ 2025-12-31
          28.07.2025 ~ 1.2.2025                | date          | 2025-07-28 ~ 2025-02-01
          7/28/2025 ~ 1/2/2025                 | date          | 2025-07-28 ~ 2025-01-02
          28/07/25 ~ 01/02/39 ~ 13/01/00       | date          | 2025-07-28 ~ 2039-02-01 ~ 2000-01-13
          9 Jan 2025 ~ 28 February 2025        | date          | 2025-01-09 ~ 2025-02-28
          09-JAN-2025 ~ 03-Apr-2025            | date          | 2025-01-09 ~ 2025-04-03
          Jan 9, 2025 ~ March 3, 2025          | date          | 2025-01-09 ~ 2025-03-03
          08:30 ~ 23:59:59                     | time          | 08:30:00 ~ 23:59:59
          12:05 AM ~ 12:05 PM ~ 1:30 pm        | time          | 00:05:00 ~ 12:05:00 ~ 13:30:00
          1/22/2020 17:00 ~ 2020-02-02T23:43:02 | timestamp    | 2020-01-22 17:00:00 ~ 2020-02-02 23:43:02
          7/28/2025 1:05:09 PM                 | timestamp     | 2025-07-28 13:05:09
          2025-01-09 ~ 2025-01-09 10:00:00.25  | timestamp     | 2025-01-09 00:00:00 ~ 2025-01-09 10:00:00.25
          2025-01-09T10:00:00Z ~ 2025-01-09 10:00:00+0530 | timestamptz | 2025-01-09T10:00:00Z ~ 2025-01-09T04:30:00Z
          NA ~ 1.5                             | decimal(18,1) | <null> ~ 1.5
          2025-01-09 ~ n/a ~ 2025-01-10        | date          | 2025-01-09 ~ <null> ~ 2025-01-10
          true ~ None ~ false                  | boolean       | true ~ <null> ~ false
          """)
  void typed(String written, String type, String expected) {
    loadValues(written).ok();
    assertColumn("v", type, split(expected));
  }

  @ParameterizedTest(name = "{0}")
  @ValueSource(
      strings = {
        "007 ~ 12",
        "+4930123 ~ +4930124",
        "t ~ f",
        "true ~ 1",
        "$5 ~ €6",
        "1,5 ~ 2.5",
        "1,23,4 ~ 5",
        "10.0.0.1 ~ 10.0.0.2",
        "0x1F ~ 12",
        "2025-02-30 ~ 2025-01-01",
        "28/07/2025 ~ 07/28/2025",
        "28/07/40 ~ 28/07/25",
        "25:00 ~ 10:00",
        "2025-01-09 ~ 5",
        "2025-01-09T10:00:00Z ~ 2025-01-09T10:00:00",
        "NA ~ NULL ~ -",
        "NA ~ 5 ~ five"
      })
  void keptAsText(String written) {
    loadValues(written).ok();
    assertColumn("v", "text", split(written));
  }

  @Test
  void nullWordsAmongNumbersAreCounted() {
    loadValues("5 ~ NULL ~ null ~ NA ~ N/A ~ #N/A ~ NaN ~ nan ~ None ~ NONE ~ \\N ~ - ~ 6")
        .ok()
        .says("11");
    assertThat(types()).containsEntry("v", "integer");
    assertThat(total("count(*), count(v), sum(v)")).isEqualTo("13|2|11");
  }

  @Test
  void aFileOfNullWordsFollowsTheOtherFiles() {
    write("b.csv", "id,v\n2,5\n");
    loadText("id,v\n1,NA\n").ok();
    assertColumn("v", "integer", NULL, "5");
  }

  @Test
  void spacesAreIgnoredInTypedColumnsAndKeptInText() {
    loadText("n,d,s\n 5 ,2025-01-09 , a \n6,2025-01-10,b\n").ok();
    assertSchema("n integer, d date, s text");
    assertRows("5|2025-01-09| a ", "6|2025-01-10|b");
  }

  @Test
  void aQuotedEmptyFieldIsNullInATypedColumn() {
    loadText("id,v\n1,\"\"\n2,\"5\"\n").ok();
    assertColumn("v", "integer", NULL, "5");
  }

  @Test
  void aLikelyFillerIsLoadedAndPointedOut() {
    loadText(csv("id,v", 100, row -> row + "," + (row % 5 == 0 ? -9999 : 2)))
        .ok()
        .reports("--null", "-9999");
    assertThat(total("count(v), min(v)")).isEqualTo("100|-9999");
    load("--null", "-9999").ok();
    assertThat(total("count(v), sum(v)")).isEqualTo("80|160");
  }

  @Test
  void givenNullWordsApplyToTextToo() {
    loadValues("oak ~ ? ~ none given ~ elm", "--null", "?", "--null", "none given").ok();
    assertColumn("v", "text", "oak", NULL, NULL, "elm");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          03/04/2025 | --date-order    | --date-order=dmy | date          | 2025-04-03
          03/04/2025 | --date-order    | --date-order=mdy | date          | 2025-03-04
          1,040      | --decimal-comma | --decimal-comma  | decimal(18,3) | 1.04
          1,040      | --decimal-point | --decimal-point  | integer       | 1040
          """)
  void whatNothingDecidesIsTextUntilAnOptionDoes(
      String written, String hint, String option, String type, String expected) {
    loadValues(written).ok().says("a.csv", hint);
    assertColumn("v", "text", written);
    load(option).ok();
    assertColumn("v", type, expected);
  }

  @Test
  void anUndecidedFileFollowsTheOthersWithANotice() {
    write("a.csv", "d;v\n28/07/2025;2,75\n");
    write("b.csv", "d;v\n03/04/2025;1,040\n");
    load().ok().says("b.csv");
    assertRows("2025-07-28|2.75", "2025-04-03|1.04");
  }

  @Test
  void theDecimalMarkIsDecidedPerFile() {
    write("a.csv", "id;v\n1;2,75\n2;1.040\n");
    write("b.csv", "id;v\n3;2.75\n4;1,040\n");
    load().ok();
    assertColumn("v", "decimal(18,2)", "2.75", "1040", "2.75", "1040");
  }

  @Test
  void dayOrderIsDecidedPerColumn() {
    loadText("a,b\n28/07/2025,07/28/2025\n03/04/2025,03/04/2025\n").ok();
    assertRows("2025-07-28|2025-07-28", "2025-04-03|2025-03-04");
  }

  @Test
  void aDateFormatReadsWhatLooksLikeANumber() {
    loadValues("09012025 ~ 28022025", "--date-format", "v=ddMMyyyy").ok();
    assertColumn("v", "date", "2025-01-09", "2025-02-28");
  }

  /** Tabs and a second column keep the layout beyond doubt, whatever the values hold. */
  private Result loadValues(String written, String... options) {
    String[] values = split(written);
    return loadText(csv("id\tv", values.length, row -> row + "\t" + values[row - 1]), options);
  }

  private static String[] split(String values) {
    return values.split(" ~ ", -1);
  }
}

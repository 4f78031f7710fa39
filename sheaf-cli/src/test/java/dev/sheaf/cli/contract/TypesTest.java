package dev.sheaf.cli.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.EveryTarget;
import dev.sheaf.cli.fixture.Result;
import dev.sheaf.cli.fixture.TestTarget.Capability;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Types come from every value of every file, and each target keeps the values exactly. */
class TypesTest extends EveryTarget {

  @Test
  void everyTypeKeepsItsValue() {
    loadText(
            """
            b,i,n,d,tm,ts,tz,s
            true,-9223372036854775808,-0.05,1969-12-31,23:59:59.5,1999-12-31 23:59:59.999999,2025-01-01T00:00:00Z,żółć 😎
            FALSE,9223372036854775807,10000.1,2024-02-29,00:00:00,2025-06-01T12:00:00,2025-01-01T00:00:00-03:30,x
            ,,,,,,,y
            """)
        .ok();
    assertColumn("b", "boolean", "true", "false", NULL);
    assertColumn("i", "integer", "-9223372036854775808", "9223372036854775807", NULL);
    assertColumn("n", "decimal(18,2)", "-0.05", "10000.1", NULL);
    assertColumn("d", "date", "1969-12-31", "2024-02-29", NULL);
    assertColumn("tm", "time", "23:59:59.5", "00:00:00", NULL);
    assertColumn("ts", "timestamp", "1999-12-31 23:59:59.999999", "2025-06-01 12:00:00", NULL);
    assertColumn("tz", "timestamptz", "2025-01-01T00:00:00Z", "2025-01-01T03:30:00Z", NULL);
    assertColumn("s", "text", "żółć 😎", "x", "y");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.csv.gz"})
  void theLastValueDecidesToo(String name) {
    String content = "qty\n" + "4\n".repeat(30_000) + "4.6\n";
    write(name, name.endsWith(".gz") ? gzip(content) : content.getBytes(UTF_8));
    load().ok();
    assertSchema("qty decimal(18,1)");
    assertThat(total("count(*), sum(qty), max(qty)")).isEqualTo("30001|120004.6|4.6");
  }

  @Test
  void integersBeyond64BitsStayDistinct() {
    loadText("ref\n70000000000000000001\n70000000000000000002\n").ok();
    assertColumn("ref", wide("decimal(38,0)"), "70000000000000000001", "70000000000000000002");
  }

  @Test
  void aLargeIntegerAndAFractionAreBothExact() {
    write("a.csv", "v,w\n9100000000000001,-91000000000000001\n");
    write("b.csv", "v,w\n0.25,0.00000000000000000025\n");
    load().ok();
    assertColumn("v", wide("decimal(18,2)"), "9100000000000001", "0.25");
    assertColumn("w", wide("decimal(38,20)"), "-91000000000000001", "0.00000000000000000025");
  }

  @Test
  void exponentsThatNoDecimalHoldsAreDoubles() {
    loadText("v\n1e300\n2.5E-300\n").ok();
    assertColumn("v", "double", "1.0E300", "2.5E-300");
  }

  @Test
  void digitsBeyondTheLargestDecimalAreText() {
    String digits = "1234567890".repeat(101);
    loadText("id,v\n1," + digits + "\n2,5\n").ok();
    assertColumn("v", "text", digits, "5");
  }

  @Test
  void timeFinerThanTheTargetKeepsIsText() {
    loadText("id,seen\n1,2025-01-01 10:00:00.1234567891\n").ok();
    assertColumn("seen", "text", "2025-01-01 10:00:00.1234567891");
  }

  @Test
  void decimalCommasAndGroupingDots() {
    loadText("lot;kg\nA;2,75\nB;1.040,5\n").ok();
    assertColumn("kg", "decimal(18,2)", "2.75", "1040.5");
  }

  @Test
  void dayOrderIsDecidedPerFile() {
    write("a.csv", "d\n06/07/2025\n28/07/2025\n");
    write("b.csv", "d\n07/28/2025\n");
    load().ok();
    assertColumn("d", "date", "2025-07-06", "2025-07-28", "2025-07-28");

    write("c.csv", "d\n06/07/2025\n");
    load().ok().says("c.csv", "--date-order");
    assertColumn("d", "text", "06/07/2025", "28/07/2025", "07/28/2025", "06/07/2025");
  }

  @Test
  void theHostsZoneShiftsNothing() {
    write("a.csv", "instant,plain,d\n2025-05-01T01:00:00+09:00,2025-03-30 02:30:00,2025-03-30\n");
    loadInChild().with("TZ", "Europe/Berlin").run().ok();
    assertSchema("instant timestamptz, plain timestamp, d date");
    assertThat(rows("instant, plain, d, __mtime__"))
        .containsExactly(
            "2025-04-30T16:00:00Z|2025-03-30 02:30:00|2025-03-30|2024-01-01T00:01:00Z");
  }

  @Test
  void nullWordsInTextAreText() {
    loadText("iso,note\nNA,None\nKE,null\n").ok();
    assertRows("NA|None", "KE|null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0 1 2", "0 2 1", "1 0 2", "1 2 0", "2 0 1", "2 1 0"})
  void aColumnWithoutValuesConstrainsNothing(String order) {
    List<String> contents = List.of("n,d\n", "n,d\n8,\n", "n,d\n9,2025-01-09\n");
    for (String file : order.split(" ", -1)) {
      write(file + ".csv", contents.get(Integer.parseInt(file)));
      load().ok();
    }
    assertSchema("n integer, d date");
    assertRows("8|" + NULL, "9|2025-01-09");
  }

  @Test
  void aColumnWithoutValuesIsTextForNow() {
    loadText("n,d\n8,\n").ok();
    assertColumn("d", "text", NULL);
  }

  @Test
  void nullAndTheEmptyStringDiffer() {
    loadText("id,t\n1,\n2,\"\"\n3,\\N\n4,x\n").ok();
    assertColumn("t", "text", NULL, "", "\\N", "x");
  }

  @Test
  void nulIsKeptOrDroppedWithANotice() {
    Result result = loadText("id,t\n1,a\0b\n").ok();
    if (target.has(Capability.NUL_IN_TEXT)) {
      assertColumn("t", "text", "a\0b");
    } else {
      result.says("NUL");
      assertColumn("t", "text", "ab");
    }
  }

  @Test
  void aPinnedTypeRejectsWhatDoesNotFit() {
    loadText("id,zip,n\n1,007,5\n2,x,6\n3,+49,7\n", "--type", "zip=integer", "--type", "n=text")
        .exits(3);
    assertColumn("zip", "integer", "7", "49");
    assertColumn("n", "text", "5", "7");
    assertThat(rejects("line, raw")).containsExactly("3|2,x,6");
  }

  @Test
  void aPinnedIntegerNeverRounds() {
    loadText("id,n\n1,4\n2,4.6\n3,5\n", "--type", "n=integer").exits(3);
    assertColumn("n", "integer", "4", "5");
  }

  @Test
  void allTextKeepsEverySpelling() {
    loadText("n,d,b\n1.50,2025-01-09,TRUE\n2,NA,false\n", "--all-text").ok();
    assertSchema("n text, d text, b text");
    assertRows("1.50|2025-01-09|TRUE", "2|NA|false");
  }

  private String wide(String type) {
    return target.has(Capability.WIDE_DECIMALS) ? type : "text";
  }
}

package dev.sheaf.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.EveryTarget;
import org.junit.jupiter.api.Test;

/** Options that shape a table are stored with it, and changing one reloads what it affects. */
class StoredOptionsTest extends EveryTarget {

  @Test
  void optionsHoldForLaterFiles() {
    String header = "id,zip,old,secret,n,d\n";
    loadText(
            header + "1,10,a,s,-1,03/04/2025\n",
            "--type",
            "zip=text",
            "--rename",
            "old=fresh",
            "--exclude",
            "secret",
            "--null=-1",
            "--date-order",
            "dmy")
        .ok();
    write("b.csv", header + "2,20,b,s,-1,05/06/2025\n3,30,c,s,4,07/08/2025\n");
    load("--json").ok().counts("files_loaded", 1);
    assertSchema("id integer, zip text, fresh text, n integer, d date");
    assertRows(
        "1|10|a|" + NULL + "|2025-04-03", "2|20|b|" + NULL + "|2025-06-05", "3|30|c|4|2025-08-07");
  }

  @Test
  void allTextAndKeepNamesHold() {
    loadText("Order ID\n1\n", "--all-text", "--keep-names").ok();
    write("b.csv", "Order ID,Unit Price\n2,3\n");
    load().ok();
    assertSchema("Order ID text, Unit Price text");
  }

  @Test
  void decimalCommaAndDateFormatHold() {
    loadText("v;d\n1,040;20250109\n", "--decimal-comma", "--date-format", "d=yyyyMMdd").ok();
    write("b.csv", "v;d\n2,050;20250210\n");
    load().ok();
    assertRows("1.04|2025-01-09", "2.05|2025-02-10");
  }

  @Test
  void theSameOptionAgainReloadsNothing() {
    loadText("id,v\n1,2\n", "--type", "v=text").ok();
    load("--type", "v=text", "--json").ok().counts("files_loaded", 0).counts("files_unchanged", 1);
  }

  @Test
  void aNewValueReplacesTheStoredOneAndAnEmptyOneClearsIt() {
    loadText("id,a,b\n1,2,3\n", "--exclude", "a").ok();
    load("--exclude", "b").ok();
    assertSchema("id integer, a integer");
    assertRows("1|2");
    load("--exclude", "").ok();
    assertRows("1|2|3");
  }

  @Test
  void aNewDateOrderReloads() {
    loadText("d\n03/04/2025\n", "--date-order", "dmy").ok();
    load("--date-order", "mdy").ok();
    assertColumn("d", "date", "2025-03-04");
  }

  @Test
  void aNewNullWordReloads() {
    loadText("id,v\n1,5\n2,missing\n3,6\n").ok();
    load("--null", "missing").ok();
    assertColumn("v", "integer", "5", NULL, "6");
  }

  @Test
  void clearingAPinBringsRejectedRowsBack() {
    loadText("id,v\n1,5\n2,x\n3,6\n", "--type", "v=integer").exits(3);
    load("--type", "").ok();
    assertColumn("v", "text", "5", "x", "6");
    assertThat(rejects("line")).isEmpty();
  }

  @Test
  void readingAFileAnotherWayReloadsIt() {
    loadText("a,b\n1,2\n3,4,5\n7,8\n").exits(3);
    load("--ragged", "keep").ok();
    assertColumn("column_3", "integer", NULL, "5", NULL);
    assertThat(rejects("line")).isEmpty();
  }
}

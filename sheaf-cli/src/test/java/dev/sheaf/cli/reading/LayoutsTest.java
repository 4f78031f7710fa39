package dev.sheaf.cli.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.Result;
import dev.sheaf.cli.fixture.Workspace;
import org.junit.jupiter.api.Test;

/** What surrounds the data: titles, header rows, totals, blank and ragged lines. */
class LayoutsTest extends Workspace {

  @Test
  void titlesAndExportDetailsAreNotData() {
    loadText(
            "Sales report\nExported:,2025-01-09\n\nid,item,amount\n1,pen,2.50\n2,ink,4.00\n",
            "--strict",
            "--json")
        .ok()
        .counts("rows_rejected", 0);
    assertSchema("id integer, item text, amount decimal(18,2)");
    assertThat(rows("id, __index__")).containsExactly("1|1", "2|2");
    assertThat(rejects("line, reason, raw"))
        .containsExactly("1|not data|Sales report", "2|not data|Exported:,2025-01-09");
  }

  @Test
  void aTitlePaddedToTheFullWidthIsNotTheHeader() {
    loadText("Sales report,,\n,,\nid,item,amount\n1,pen,2\n2,ink,4\n").ok();
    assertSchema("id integer, item text, amount integer");
    assertThat(rejects("line, reason")).containsExactly("1|not data");
  }

  @Test
  void blankRowsAreSkippedWithoutTrace() {
    loadText("\nid,v\n1,2\n\n,\n3,4\n\n\n").ok();
    assertThat(rows("id, v, __index__")).containsExactly("1|2|1", "3|4|2");
    assertThat(rejects("line")).isEmpty();
  }

  @Test
  void aBlankLineInAOneColumnFileIsNotARow() {
    loadText("v\n1\n\n2\n").ok();
    assertRows("1", "2");
  }

  @Test
  void aUnitRowChangesNoType() {
    loadText("depth,temperature,speed\nm,°C,m/s\n1,20.5,3\n2,19.5,4\n3,18.0,5\n").ok();
    assertSchema("depth integer, temperature decimal(18,1), speed integer");
    assertRows("1|20.5|3", "2|19.5|4", "3|18|5");
    assertThat(rejects("line, reason")).containsExactly("2|not data");
  }

  @Test
  void severalHeaderRowsChangeNoType() {
    loadText("Store,Sales,Sales\nName,Net,Gross\nnorth,1,2\nsouth,3,4\neast,5,6\n").ok();
    assertThat(types().values()).containsExactly("text", "integer", "integer");
    assertRows("north|1|2", "south|3|4", "east|5|6");
  }

  @Test
  void aLabelledTotalThatAddsUpIsNotDataAndIsShown() {
    loadText("vendor,qty,amount\nAcme,1,10.25\nBolt,2,20.50\nTotal,3,30.75\n")
        .ok()
        .reports("30.75");
    assertRows("Acme|1|10.25", "Bolt|2|20.5");
    assertThat(rejects("line, reason, raw")).containsExactly("4|not data|Total,3,30.75");
  }

  @Test
  void aMostlyEmptyLastRowThatBreaksTheTypesIsNotData() {
    loadText(
            "id,d,item,qty,amount\n1,2025-01-09,pen,1,2\n2,2025-01-10,ink,2,4\nEnd of report,,,,\n")
        .ok();
    assertColumn("id", "integer", "1", "2");
    assertThat(rejects("line, reason")).containsExactly("4|not data");
  }

  @Test
  void aVendorCalledTotalIsData() {
    loadText("vendor,amount\nShell,10\nEsso,20\nTotal,45\n").ok();
    assertRows("Shell|10", "Esso|20", "Total|45");
  }

  @Test
  void anUnlabelledRowThatHappensToAddUpIsData() {
    loadText("vendor,amount\nShell,10\nEsso,20\nAral,30\n").ok();
    assertRows("Shell|10", "Esso|20", "Aral|30");
  }

  @Test
  void aLastRowWithATypoIsData() {
    loadText("id,item,amount\n1,pen,10\n2,ink,20\n3,pad,3O\n").ok();
    assertColumn("amount", "text", "10", "20", "3O");
  }

  @Test
  void shortRowsThatFitArePaddedAndCounted() {
    Result result = loadText("a,b,c\n1,2,3\n4,5\n7,8,9\n").ok();
    assertRows("1|2|3", "4|5|" + NULL, "7|8|9");
    assertThat(result.out() + result.err()).containsPattern("(?i)short|padded");
  }

  @Test
  void shortRowsThatDoNotFitAreRejected() {
    loadText("id,d,amount\n1,2025-01-09,3\n2,17.5\n3,2025-01-10,9\n").exits(3);
    assertSchema("id integer, d date, amount integer");
    assertThat(rejects("line, raw")).containsExactly("3|2,17.5");
  }

  @Test
  void anEmptySurplusIsIgnored() {
    loadText("a,b\n1,2\n3,4,,\n5,6\n").ok();
    assertRows("1|2", "3|4", "5|6");
  }

  @Test
  void raggedKeepLoadsTheSurplus() {
    loadText("a,b\n1,2\n3,4,5,x\n7,8\n", "--ragged", "keep").ok();
    assertSchema("a integer, b integer, column_3 integer, column_4 text");
    assertThat(rows("a, column_4")).containsExactly("1|" + NULL, "3|x", "7|" + NULL);
  }

  @Test
  void rowNamesWithoutAHeaderAreTheFirstColumn() {
    loadText("\"kg\",\"cm\"\n\"1\",2.5,40\n\"2\",3.5,50\n").ok().reports("named by position");
    assertSchema("column_1 integer, kg decimal(18,1), cm integer");
    assertRows("1|2.5|40", "2|3.5|50");
  }

  @Test
  void everyLineOfALongCommentIsKeptAsNotData() {
    loadText("# made up, by hand\n".repeat(500) + "id;kg\n1;2\n").ok();
    assertRows("1|2");
    assertThat(rejects("reason")).hasSize(500).containsOnly("not data");
  }

  @Test
  void aFileWithoutAHeaderLosesNoRow() {
    loadText("1,2025-01-09,2.5\n2,2025-01-10,3.5\n").ok();
    assertSchema("column_1 integer, column_2 date, column_3 decimal(18,1)");
    assertRows("1|2025-01-09|2.5", "2|2025-01-10|3.5");
  }

  @Test
  void aHeaderCanBeDenied() {
    loadText("oak,tree\nrose,bush\n", "--no-header").ok();
    assertSchema("column_1 text, column_2 text");
    assertRows("oak|tree", "rose|bush");
  }

  @Test
  void aHeaderCanBeInsistedOn() {
    loadText("2023,2024\n1,2\n", "--header", "--keep-names").ok();
    assertSchema("2023 integer, 2024 integer");
    assertRows("1|2");
  }

  @Test
  void columnsNameAndTypeAFileWithoutAHeader() {
    loadText("x,007\ny,8\n", "--no-header", "--columns", "a,b int").ok();
    assertSchema("a text, b integer");
    assertRows("x|7", "y|8");
  }

  @Test
  void skipPassesLinesThatLookLikeData() {
    loadText("made,by\nus,today\nid,v\n1,2\n", "--skip", "2").ok();
    assertSchema("id integer, v integer");
    assertRows("1|2");
  }

  @Test
  void anEmptyFileBesideOthersAddsNothing() {
    write("b.csv", "");
    loadText("id\n1\n").ok();
    assertRows("1");
    load("--json").ok().counts("files_unchanged", 2);
  }

  @Test
  void aHeaderAloneMakesAnEmptyTable() {
    loadText("id,label\n").ok();
    assertSchema("id text, label text");
    assertRows();
  }
}

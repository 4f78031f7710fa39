package dev.sheaf.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.EveryTarget;
import org.junit.jupiter.api.Test;

/** Files that are deleted once loaded: later changes must work from the stored values alone. */
class GoneFilesTest extends EveryTarget {
  private void loadAndDelete(String name, String content, String... options) {
    write(name, content);
    load(options).ok();
    delete(name);
  }

  @Test
  void openDatesBecomeDatesOnceALaterFileSettlesTheOrder() {
    loadAndDelete("a.csv", "id,d\n1,03/04/2025\n");
    loadAndDelete("b.csv", "id,d\n2,28/04/2025\n");
    assertColumn("d", "date", "2025-04-03", "2025-04-28");
  }

  @Test
  void aDecimalCommaSurvivesBecomingTextAndANumberAgain() {
    loadAndDelete("a.csv", "id;kg\n1;1.040,500\n2;2,750\n");
    write("b.csv", "id;kg\n3;heavy\n");
    load().ok();
    assertColumn("kg", "text", "1040.500", "2.750", "heavy");
    write("b.csv", "id;kg\n3;4,5\n");
    load().ok();
    assertColumn("kg", "decimal(18,3)", "1040.5", "2.75", "4.5");
  }

  @Test
  void wideningLeavesNoTraceInTheText() {
    loadAndDelete("a.csv", "n,d\n7,2025-01-02\n");
    loadAndDelete("b.csv", "n,d\n1.25,2025-01-03 04:05:06\n");
    loadAndDelete("c.csv", "n,d\nmany,soon\n");
    assertRows("7|2025-01-02", "1.25|2025-01-03 04:05:06", "many|soon");
  }

  @Test
  void aNewNullWordMakesTheColumnANumber() {
    loadAndDelete("a.csv", "id,n\n1,5\n2,missing\n");
    load("--null", "missing").ok();
    assertColumn("n", "integer", "5", NULL);
  }

  @Test
  void aNewPinLearnsItsDigitsAndRejectsTheRest() {
    loadAndDelete("a.csv", "id,n\n1,some\n2,2.125\n");
    load("--type", "n=decimal").exits(3);
    assertColumn("n", "decimal(18,3)", "2.125");
    assertThat(rejects("raw")).containsExactly("1\tsome");
  }

  @Test
  void aRenameMergesStoredColumns() {
    loadAndDelete("a.csv", "id,amt\n1,5\n");
    loadAndDelete("b.csv", "id,amount\n2,6.5\n");
    load("--rename", "amt=amount").ok();
    assertSchema("id integer, amount decimal(18,1)");
    assertRows("1|5", "2|6.5");
  }

  @Test
  void aNewKeyAppliesAndCanBeTakenBack() {
    loadAndDelete("a.csv", "id,v\n1,old\n");
    loadAndDelete("b.csv", "id,v\n1,new\n");
    load("--key", "id").ok();
    assertRows("1|new");
    load("--key", "").ok();
    assertRows("1|old", "1|new");
  }

  @Test
  void datesThatWereReadOneWayAreNeverReadTheOtherWay() {
    loadAndDelete("a.csv", "id,d\n1,03/04/2025\n", "--date-order", "dmy");
    load("--date-order", "mdy").exits(1).says("a.csv", "cannot be read again");
    assertColumn("d", "date", "2025-04-03");
  }

  @Test
  void equalFilesInFoldersThatTheRegexTellsApartAreBothKept() {
    String[] regex = {"--regex", "(?<store>\\w+)/stock.csv"};
    loadAndDelete("east/stock.csv", "sku,n\na,1\n", regex);
    loadAndDelete("west/stock.csv", "sku,n\na,1\n", regex);
    assertRows("a|1|east", "a|1|west");
  }
}

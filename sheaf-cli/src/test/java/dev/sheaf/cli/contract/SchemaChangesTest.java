package dev.sheaf.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.EveryTarget;
import org.junit.jupiter.api.Test;

/** Columns and types follow the files from run to run. */
class SchemaChangesTest extends EveryTarget {

  @Test
  void newColumnsAreAddedAndNumbersWidened() {
    loadText("id,v\n1,5\n").ok();
    write("b.csv", "note,v,id\nx,0.25,2\n");
    load("--json").ok().lists("columns_added", "note").lists("columns_retyped", "v");
    assertSchema("id integer, v decimal(18,2), note text");
    assertRows("1|5|" + NULL, "2|0.25|x");
  }

  @Test
  void aLeadingZeroTurnsNumbersIntoText() {
    loadText("bin\n512\n").ok();
    write("b.csv", "bin\n0034\n");
    load().ok().reports("bin", "b.csv");
    assertColumn("bin", "text", "512", "0034");
  }

  @Test
  void turningIntoTextRestoresTheSpelling() {
    loadText("id,v,d,b\n1,1.50,28.07.2025,TRUE\n2,NA,29.07.2025,false\n3, 7,30.07.2025,True\n")
        .ok();
    assertSchema("id integer, v decimal(18,2), d date, b boolean");
    write("b.csv", "id,v,d,b\n4,x,y,z\n");
    load().ok();
    assertRows(
        "1|1.50|28.07.2025|TRUE", "2|NA|29.07.2025|false", "3| 7|30.07.2025|True", "4|x|y|z");
  }

  @Test
  void datesWidenToTimestamps() {
    loadText("d\n2025-01-09\n").ok();
    write("b.csv", "d\n2025-01-10 08:30:00\n");
    load().ok();
    assertColumn("d", "timestamp", "2025-01-09 00:00:00", "2025-01-10 08:30:00");
  }

  @Test
  void aLaterFileSettlesTheDayOrder() {
    loadText("d\n03/04/2025\n").ok().says("--date-order");
    assertColumn("d", "text", "03/04/2025");
    write("b.csv", "d\n28/04/2025\n");
    load("--json").ok().lists("columns_retyped", "d");
    assertColumn("d", "date", "2025-04-03", "2025-04-28");
  }

  @Test
  void aChangedReadingReloadsFilesThoughTheTypeStays() {
    write("b.csv", "d\n28/04/2025\n");
    loadText("d\n03/04/2025\n").ok();
    write("b.csv", "d\n04/28/2025\n");
    load().ok();
    assertColumn("d", "date", "2025-03-04", "2025-04-28");
  }

  @Test
  void aColumnNarrowsOnceTheBadFileIsFixed() {
    write("b.csv", "id,v\n2,7\n");
    loadText("id,v\n1,seven\n").ok();
    assertColumn("v", "text", "seven", "7");
    loadText("id,v\n1,6\n").ok();
    assertColumn("v", "integer", "6", "7");
  }

  @Test
  void aColumnThatNoFileHasIsDropped() {
    loadText("id,old\n1,2\n").ok();
    loadText("id,fresh\n1,3\n").ok();
    assertSchema("id integer, fresh integer");
    assertRows("1|3");
  }

  @Test
  void rowsOfFilesThatAreGoneAreConverted() {
    loadText("id,v,w\n1,5,512\n").ok();
    delete("a.csv");
    write("b.csv", "id,v,w\n2,0.25,x\n");
    load().ok();
    assertColumn("v", "decimal(18,2)", "5", "0.25");
    assertColumn("w", "text", "512", "x");
  }

  @Test
  void aFileThatIsGoneStillCountsForTheType() {
    write("b.csv", "id,v\n2,7\n");
    loadText("id,v\n1,x\n").ok();
    delete("a.csv");
    write("c.csv", "id,v\n3,8\n");
    load().ok();
    assertColumn("v", "text", "x", "7", "8");
  }

  @Test
  void filesOutsideThisRunsPatternAreReadAgainToo() {
    loadText("id,v\n1,1.50\n2,2\n").ok();
    write("b.csv", "id,v\n3,x\n");
    loadOnly("b.csv").ok();
    assertColumn("v", "text", "1.50", "2", "x");
  }

  @Test
  void schemaAddAddsColumnsAndRejectsMisfits() {
    loadText("id,v\n1,5\n").ok();
    write("b.csv", "id,v,note\n2,6,x\n3,6.5,y\n4,7,z\n");
    load("--schema", "add").exits(3);
    assertSchema("id integer, v integer, note text");
    assertRows("1|5|" + NULL, "2|6|x", "4|7|z");
    assertThat(rejects("source, line")).containsExactly("b.csv|3");
  }

  @Test
  void schemaFreezeChangesNothing() {
    loadText("id,v\n1,0.5\n").ok();
    write("b.csv", "id,v,note\n2,6,\n3,7,y\n4,0.25,\n5,1.5,\n");
    load("--schema", "freeze").exits(3);
    assertSchema("id integer, v decimal(18,1)");
    assertRows("1|0.5", "2|6", "5|1.5");
    assertThat(rejects("line")).containsExactly("3", "4");
  }
}

package dev.sheaf.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.EveryTarget;
import dev.sheaf.cli.fixture.Result;
import org.junit.jupiter.api.Test;

/** Under --key a table has one row per key, and the latest wins. */
class KeysTest extends EveryTarget {

  @Test
  void theLaterRowOfAFileWins() {
    loadText("id,v\n1,old\n2,only\n1,new\n", "--key", "id").ok();
    assertThat(rows("id, v, __index__")).containsExactly("2|only|2", "1|new|3");
  }

  @Test
  void modifiedTimeComesBeforePath() {
    write("b.csv", "id,v\n1,old\n");
    loadText("id,v\n1,new\n", "--key", "id").ok();
    assertRows("1|new");
  }

  @Test
  void pathBreaksATie() {
    write("b.csv", "id,v\n1,b\n");
    write("a.csv", "id,v\n1,a\n");
    touch("a.csv", "2024-06-01T00:00:00Z");
    touch("b.csv", "2024-06-01T00:00:00Z");
    load("--key", "id").ok();
    assertRows("1|b");
  }

  @Test
  void anOlderFileThatArrivesLateDoesNotWin() {
    loadText("id,v\n1,new\n", "--key", "id").ok();
    write("b.csv", "id,v\n1,old\n2,only\n");
    touch("b.csv", "2020-01-01T00:00:00Z");
    load().ok();
    assertRows("1|new", "2|only");
  }

  @Test
  void theRowBeforeReturnsWhenTheWinnerGoes() {
    write("a.csv", "id,v\n1,first\n");
    write("b.csv", "id,v\n1,second\n");
    write("c.csv", "id,v\n1,third\n");
    load("--key", "id").ok();
    assertRows("1|third");
    write("c.csv", "id,v\n2,other\n");
    load().ok();
    assertRows("1|second", "2|other");
    delete("b.csv");
    load("--mirror").ok();
    assertRows("1|first", "2|other");
  }

  @Test
  void aKeyMayHaveSeveralColumns() {
    loadText("a,b,v\n1,x,1\n1,X,2\n2,x,3\n1,x,4\n", "--key", "a,b").ok();
    assertRows("1|X|2", "2|x|3", "1|x|4");
  }

  @Test
  void keysAreComparedAsTheirColumnsType() {
    loadText("id,v\n1.0,a\n1.00,b\n", "--key", "id").ok();
    assertRows("1|b");
    write("b.csv", "id,v\nx,c\n");
    load().ok();
    assertRows("1.0|a", "1.00|b", "x|c");
  }

  @Test
  void nullKeysAreRejected() {
    loadText("id,v\n1,a\n,b\nNA,c\n2,d\n", "--key", "id").exits(3);
    assertRows("1|a", "2|d");
    assertThat(rejects("line, raw")).containsExactly("3|,b", "4|NA,c");
  }

  @Test
  void aKeyCanBeAddedChangedAndCleared() {
    loadText("id,v\n1,a\n1,b\n2,b\n").ok();
    load("--key", "id").ok();
    assertRows("1|b", "2|b");
    load("--key", "v").ok();
    assertRows("1|a", "2|b");
    load("--key", "").ok();
    assertRows("1|a", "1|b", "2|b");
  }

  @Test
  void anUnknownKeyColumnIsNamed() {
    Result result = loadText("id,v\n1,a\n", "--key", "nope").says("nope");
    assertThat(result.status()).isIn(1, 2);
    assertNothingWritten();
  }

  @Test
  void caseAccentsSpacesAndLongEndingsTellKeysAndFilesApart() {
    String stem = "x".repeat(1500);
    write("jan.csv", "k,v\na,1\nA,1\ná,1\n\"a \",1\n" + stem + "1,1\n" + stem + "2,1\n");
    write("JAN.csv", "k,v\n" + stem + "1,2\n");
    load("--key", "k").ok();
    write("JAN.csv", "k,v\nA,5\n");
    load().ok();
    assertThat(total("count(*), sum(v)")).isEqualTo("6|10");
  }
}

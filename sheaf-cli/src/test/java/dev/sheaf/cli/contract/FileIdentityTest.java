package dev.sheaf.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.EveryTarget;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file is known by where it is and what it holds, not by how a command spelled it. */
class FileIdentityTest extends EveryTarget {

  @Test
  void aGlobAListAndASubsetAreTheSameFiles() {
    write("a.csv", "id\n1\n");
    write("b.csv", "id\n2\n");
    loadOnly("*.csv").ok();
    loadOnly("a.csv", path("b.csv").toString(), "--json").ok().counts("files_unchanged", 2);
    loadOnly("b.csv", "--mirror").ok();
    loadOnly("../*/*.csv").ok();
    assertThat(rows("id, __source__")).containsExactly("1|a.csv", "2|b.csv");
  }

  @Test
  void anotherWorkingDirectoryDuplicatesNothing() {
    loadText("id\n1\n").ok();
    child(loadArguments("../in/./*.csv", "--json"))
        .in(folder)
        .run()
        .ok()
        .counts("files_unchanged", 1);
    assertRows("1");
  }

  @Test
  void twoFoldersWithTheSameNamesLoseNothing() {
    write("east/a.csv", "id\n1\n");
    write("west/a.csv", "id\n2\n");
    loadOnly("east").ok();
    loadOnly("west").ok();
    assertThat(rows("id, __source__")).containsExactly("1|a.csv", "2|west/a.csv");
    write("west/a.csv", "id\n3\n");
    loadOnly("west").ok();
    assertRows("1", "3");
  }

  @Test
  void aCopyBesideItsOriginalIsAnotherFile() {
    loadText("id\n1\n").ok();
    write("b.csv", "id\n1\n");
    load().ok();
    assertThat(rows("id, __source__")).containsExactly("1|a.csv", "1|b.csv");
  }

  @Test
  void aRenamedFileIsTheSameFile() {
    loadText("id\n1\n").ok();
    move("a.csv", "b.csv");
    load().ok();
    assertThat(rows("id, __source__")).containsExactly("1|b.csv");
    write("b.csv", "id\n2\n");
    load().ok();
    assertRows("2");
  }

  @Test
  void aMovedFileIsKnownByItsNameAndContent() {
    write("old/a.csv", "id\n1\n");
    loadOnly("old").ok();
    move("old/a.csv", "new/a.csv");
    touch("new/a.csv");
    loadOnly("new").ok();
    assertRows("1");
  }

  @Test
  void aCompressedFileIsTheSameFile() {
    loadText("id\n1\n2\n").ok();
    delete("a.csv");
    write("a.csv.gz", gzip("id\n1\n2\n"));
    loadOnly("a.csv*").ok();
    assertRows("1", "2");
  }

  @Test
  void theSameContentUnderAnotherNameAndTimeIsNew() {
    loadText("id\n1\n").ok();
    delete("a.csv");
    write("b.csv", "id\n1\n");
    load().ok();
    assertRows("1", "1");
  }

  @ParameterizedTest
  @CsvSource({"replace, 1|2", "add, 2|3"})
  void aKnownNameWithOtherContentElsewhereNeedsAnAnswer(String answer, String countAndSum) {
    write("old/a.csv", "id\n1\n");
    loadOnly("old").ok();
    delete("old/a.csv");
    write("new/a.csv", "id\n2\n");
    loadOnly("new").exits(1).says("a.csv", "--same-name replace", "--same-name add");
    assertRows("1");
    loadOnly("new", "--same-name", answer).ok();
    loadOnly("new").ok();
    assertThat(total("count(DISTINCT __source__), sum(id)")).isEqualTo(countAndSum);
  }

  @Test
  void standardInputIsKnownByItsContent() {
    pipe("month,n\nfirst,1\n").ok();
    pipe("month,n\nsecond,2\n").ok();
    pipe("month,n\nsecond,2\n", "--json").ok().counts("rows_loaded", 0);
    assertThat(rows()).containsExactlyInAnyOrder("first|1", "second|2");
    assertThat(rows("__source__"))
        .doesNotHaveDuplicates()
        .allMatch(name -> name.startsWith("stdin:"));
  }
}

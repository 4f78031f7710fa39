package dev.sheaf.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class PollockScoreTest {
  @Test
  void rowOrderDoesNotMatter() {
    assertScore("a,b/1,2/3,4", "a,b/3,4/1,2", 10);
  }

  @Test
  void aLostRowCostsRecordsAndCells() {
    // Records: 1 of 2 and 1 of 1. Cells: 4 of 6 and 4 of 4.
    assertScore("a,b/1,2/3,4", "a,b/1,2", 1 + 3 + (0.5 + 1 + 2.0 / 3) + (4.0 / 6 + 1 + 0.8));
  }

  @Test
  void aDoubledRowMatchesOnce() {
    assertScore("a/1", "a/1/1", 1 + 3 + (1 + 0.5 + 2.0 / 3) + (1 + 2.0 / 3 + 0.8));
  }

  @Test
  void aWrongHeaderCostsCellsToo() {
    assertScore("a,b/1,2", "x,y/1,2", 1 + 0 + 3 + 1.5);
  }

  @Test
  void anEmptyCellDoesNotChangeItsRecord() {
    assertScore("a,b/1,2", "a,b/1,,2", 1 + 3 + 3 + (1 + 0.8 + 8.0 / 9));
  }

  @Test
  void aMovedSeparatorChangesItsRecord() {
    assertScore("a,b/1,02", "a,b/10,2", 1 + 3 + 0 + 1.5);
  }

  @Test
  void anEmptyOutputEarnsOnlySuccess() {
    assertScore("a,b/1,2", "", 1);
  }

  @Test
  void whatIsNotExpectedCannotBeMissed() {
    assertScore("", "a/1", 10);
    assertScore("a,b", "", 1 + 0 + 3 + 0);
  }

  private static void assertScore(String expected, String loaded, double score) {
    assertThat(PollockScore.of(table(expected), table(loaded))).isCloseTo(score, within(1e-9));
  }

  private static List<List<String>> table(String rows) {
    return rows.replace('/', '\n').lines().map(row -> List.of(row.split(",", -1))).toList();
  }
}

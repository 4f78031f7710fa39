package dev.sheaf.cli.union;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.EveryRoute;
import dev.sheaf.cli.fixture.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CursorTest extends EveryRoute {
  @BeforeEach
  void createSources() {
    source.execute(
        "CREATE TABLE src_a (id integer PRIMARY KEY, v varchar(20), seq integer)",
        "CREATE TABLE src_b (id integer, v varchar(20), seq integer)",
        "INSERT INTO src_a VALUES (5, 'a', 10), (6, 'a', 20), (7, 'a', 105)",
        "INSERT INTO src_b VALUES (7, 'b', 3), (8, 'b', 4)");
  }

  private Result sync(String... more) {
    List<String> arguments =
        new ArrayList<>(List.of("src_*", "--key", "id", "--cursor", "seq", "--json"));
    arguments.addAll(List.of(more));
    return union(arguments.toArray(String[]::new));
  }

  @Test
  void onlyRowsFromEachSourcesWatermarkOnAreRead() {
    sync().ok().counts("rows_loaded", 5);
    source.execute(
        "UPDATE src_a SET v = 'new', seq = 106 WHERE id = 5",
        "INSERT INTO src_b VALUES (9, 'b', 5)");
    sync().ok().counts("rows_loaded", 4);
    assertThat(select("id, v")).containsExactly("5|new", "6|a", "7|a", "7|b", "8|b", "9|b");
    sync().ok().counts("rows_loaded", 2);
    sheaf("status", "--from", target.url(), "--verify").ok();
  }

  @Test
  void tiesAndNullCursorsArriveOnce() {
    sync().ok();
    source.execute("INSERT INTO src_a VALUES (1, 'tie', 105), (2, 'none', NULL)");
    sync().ok();
    source.execute("UPDATE src_a SET v = 'again' WHERE id IN (1, 2)");
    sync().ok().counts("rows_loaded", 4);
    assertThat(select("id, v"))
        .containsExactly("1|again", "2|again", "5|a", "6|a", "7|a", "7|b", "8|b");
  }

  @Test
  void rowsBehindTheWatermarkArriveEvenIfTheCountIsTheSame() {
    sync().ok();
    source.execute(
        "DELETE FROM src_a WHERE id = 5",
        "INSERT INTO src_a VALUES (1, 'late', 10)",
        "UPDATE src_a SET v = 'late', seq = 100 WHERE id = 6");
    sync().ok();
    assertThat(select("id, v")).containsExactly("1|late", "5|a", "6|late", "7|a", "7|b", "8|b");
    sync().ok().counts("rows_loaded", 2);
  }

  @Test
  void mirrorCarriesDeletesOfOneSourceOnly() {
    sync().ok();
    source.execute("DELETE FROM src_b WHERE id = 7");
    sync().ok();
    assertThat(select("id, v")).contains("7|b");
    sync("--mirror").ok();
    assertThat(select("id, v")).containsExactly("5|a", "6|a", "7|a", "8|b");
  }

  @Test
  void aNewSourceAndOneWithNewColumnsLoadInFull() {
    sync().ok();
    source.execute(
        "CREATE TABLE src_c (id integer, seq integer)",
        "INSERT INTO src_c VALUES (1, 1)",
        "ALTER TABLE src_b ADD COLUMN n integer",
        "UPDATE src_b SET n = id");
    sync().ok();
    assertThat(select("id, n"))
        .containsExactly("1|<null>", "5|<null>", "6|<null>", "7|7", "7|<null>", "8|8");
  }

  @Test
  void deletedRowsKeepTheirValuesWhenTheSourceDropsTheColumn() {
    union("src_b", "--key", "id", "--cursor", "seq").ok();
    source.execute("DELETE FROM src_b WHERE id = 7", "ALTER TABLE src_b DROP COLUMN v");
    union("src_b").ok();
    assertThat(select("id, v")).containsExactly("7|b", "8|<null>");
  }

  @Test
  void theLatestOfARepeatedKeyWinsAndNullKeysAreRejected() {
    source.execute("INSERT INTO src_b VALUES (7, 'later', 9), (NULL, 'keyless', 1)");
    sync().exits(3).counts("rows_rejected", 1).counts("rows_superseded", 1);
    assertThat(select("id, v")).containsExactly("5|a", "6|a", "7|a", "7|later", "8|b");
    assertThat(rejects("source")).containsExactly("src_b");
  }

  @Test
  void aCursorNeedsAKeyAndBothMustExist() {
    union("src_a", "--cursor", "seq").exits(2).says("--key");
    union("src_a", "--key", "id", "--cursor", "nope").exits(2).says("src_a", "nope");
  }

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(ints = {1, 2})
  void anySequenceOfChangesArrivesByTheNextRun(int seed) {
    Random random = new Random(seed);
    boolean mirror = seed % 2 == 0;
    source.execute("DROP TABLE src_b", "DELETE FROM src_a");
    TreeMap<Integer, String> model = new TreeMap<>();
    TreeMap<Integer, String> delivered = new TreeMap<>();
    for (int step = 1; step <= 8; step++) {
      List<String> statements = new ArrayList<>();
      for (int change = 0; change < 3; change++) {
        int id = 10 + random.nextInt(10);
        int stamp = 3 * step + change;
        statements.add("DELETE FROM src_a WHERE id = " + id);
        model.remove(id);
        if (random.nextInt(5) > 0) {
          int kind = random.nextInt(6);
          statements.add(
              "INSERT INTO src_a VALUES (%d, 'v%d', %s)"
                  .formatted(id, stamp, kind == 0 ? "NULL" : kind == 1 ? -stamp : stamp));
          model.put(id, id + "|v" + stamp);
        }
      }
      source.execute(statements.toArray(String[]::new));
      (mirror ? sync("--mirror") : sync()).ok();
      delivered.putAll(model);
      assertThat(select("id, v"))
          .as("step %d", step)
          .containsExactlyElementsOf((mirror ? model : delivered).values());
    }
  }
}

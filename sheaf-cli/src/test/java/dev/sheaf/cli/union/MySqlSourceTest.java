package dev.sheaf.cli.union;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.EveryTarget;
import dev.sheaf.cli.fixture.MySqlTarget;
import dev.sheaf.cli.fixture.Result;
import dev.sheaf.cli.fixture.TestTarget;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MySQL's own types and odd values, into every target. */
@Tag("server")
class MySqlSourceTest extends EveryTarget {
  private final TestTarget source = new MySqlTarget();

  @AfterEach
  void closeSource() {
    source.close();
  }

  @Test
  void aZeroDateIsACountedNullAndAPartialOneIsRejected() {
    source.execute(
        "CREATE TABLE a (id int, d date, z timestamp NULL)",
        "INSERT INTO a VALUES (1, '0000-00-00', 0), (2, '2019-06-00', NULL), (3, '2019-06-02',"
            + " '2019-06-02 01:00')");
    unionFrom(source, "a").exits(3).says("1 in d", "1 in z");
    assertThat(select("id, d, z"))
        .containsExactly("1|<null>|<null>", "3|2019-06-02|2019-06-02T01:00:00Z");
    assertThat(rejects("reason").getFirst()).contains("2019-06-00");
  }

  @Test
  void numbersAreUnchanged() {
    source.execute(
        "CREATE TABLE a (flag tinyint(1), big bigint unsigned, padded int(5) zerofill, bits bit(9),"
            + " one bit, f float, g float, y year, n decimal(3,2))",
        "INSERT INTO a VALUES (5, 18000000000000000000, 42, b'100000001', 1, 1.1, 1.2345678, 2024,"
            + " 1.25)",
        "CREATE TABLE b (n decimal(6,0))",
        "INSERT INTO b VALUES (480000)");
    unionFrom(source, "a", "b").ok();
    assertThat(select("flag, big, padded, bits, one, f, g, y, n"))
        .contains("5|18000000000000000000|42|257|true|1.1|1.2345678|2024|1.25");
    assertThat(select("n")).containsExactly("1.25", "480000");
    assertThat(types()).containsEntry("n", "decimal(8,2)").containsEntry("flag", "integer");
  }

  @Test
  void otherTypesArriveWhole() {
    source.execute(
        "CREATE TABLE a (clock time(3), span time, e enum('x', '01'), s set('p', 'q'), j json, b"
            + " blob, latin varchar(9), p point)",
        "INSERT INTO a VALUES ('23:59:59.5', '-838:00:00', '01', 'p,q', '{\"a\": 1}',"
            + " x'00ff5c090a', 'é', point(1, 2))");
    unionFrom(source, "a").ok();
    assertSchema("clock time, span text, e text, s text, j json, b binary, latin text, p text");
    sheaf(
            "query",
            "SELECT clock, span, e, s, j, b, latin, p FROM t",
            "--from",
            target.url(),
            "--format",
            "csv",
            "--raw")
        .ok()
        .prints("23:59:59.5,-838:00:00,01,\"p,q\",\"{\"\"a\"\": 1}\",\\x00ff5c090a,é,POINT(1 2)");
  }

  @Test
  void aQueryKeepsItsUsualMeaning() {
    source.execute("CREATE TABLE a (v varchar(9))", "INSERT INTO a VALUES ('It''s')");
    unionFrom(
            source,
            "--query",
            "SELECT concat(`v`, \"\\\"\"\"\", '\"') AS v /* \" */ FROM a WHERE v = \"it's\" # \"")
        .ok();
    assertThat(select("v")).containsExactly("It's\"\"\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"datetime(6)", "timestamp(6) NULL"})
  @Tag("slow")
  void theHostsZoneMovesNoDateOrCursor(String type) {
    source.execute(
        "CREATE TABLE a (id int PRIMARY KEY, d date, seen " + type + ")",
        "INSERT INTO a VALUES (1, '2025-01-01', '2025-01-01 00:00:00'), (2, '2025-01-02',"
            + " '2025-01-02 03:00:00.000002')");
    syncIn("Asia/Tokyo").counts("rows_loaded", 2);
    source.execute("INSERT INTO a VALUES (3, '2025-01-03', '2025-01-02 03:00:00.000003')");
    syncIn("America/Lima").counts("rows_loaded", 2);
    assertThat(select("id, d")).containsExactly("1|2025-01-01", "2|2025-01-02", "3|2025-01-03");
  }

  private Result syncIn(String zone) {
    return child(
            "union",
            "a",
            "--from",
            source.url(),
            "--to",
            target.url(),
            "--table",
            "t",
            "--key",
            "id",
            "--cursor",
            "seen",
            "--json")
        .with("TZ", zone)
        .run()
        .ok();
  }
}

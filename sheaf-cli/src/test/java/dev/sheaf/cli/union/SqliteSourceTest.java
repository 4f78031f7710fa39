package dev.sheaf.cli.union;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.EveryTarget;
import dev.sheaf.cli.fixture.SqliteTarget;
import dev.sheaf.cli.fixture.TestTarget;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** SQLite's loose columns, into every target. */
class SqliteSourceTest extends EveryTarget {
  private TestTarget source;

  @BeforeEach
  void openSource() {
    source = new SqliteTarget(folder);
  }

  @Test
  void typesComeFromTheValuesAndDeclaredTextStaysText() {
    source.execute(
        "CREATE TABLE a (bare, n INTEGER, zip VARCHAR(5), price NUMERIC, r REAL, d DATE, at"
            + " DATETIME, ok BOOLEAN, over DECIMAL(4,1), sized DECIMAL(4,1))",
        "INSERT INTO a VALUES (1, 7, '12345', 1.25, 0.1 + 0.2, '2025-01-02', 1735689600, 1, 1.25,"
            + " 1.5)",
        "INSERT INTO a VALUES (2, 'n/a', '54321', 2, 1e300, NULL, NULL, 0, 3, 2)");
    unionFrom(source, "a").ok();
    assertSchema(
        "bare integer, n text, zip text, price decimal(18,2), r double, d date, at integer, ok"
            + " boolean, over decimal(18,2), sized decimal(4,1)");
    assertThat(select("bare, n, zip, price, r, d, \"at\", ok, \"over\", sized"))
        .containsExactly(
            "1|7|12345|1.25|0.30000000000000004|2025-01-02|1735689600|true|1.25|1.5",
            "2|n/a|54321|2|1.0E300|<null>|<null>|false|3|2");
  }

  @Test
  void blobsAndMixesLoseNothing() {
    source.execute(
        "CREATE TABLE a (b BLOB, mixed, third, big REAL)",
        "INSERT INTO a VALUES (x'00ff', x'01', 1.0 / 3, 1), (NULL, 0.1 + 0.2, 1234, 2)");
    unionFrom(source, "a").ok();
    assertSchema("b binary, mixed text, third double, big double");
    assertThat(select("mixed, third"))
        .containsExactly("0.30000000000000004|1234.0", "\\x01|0.3333333333333333");
  }

  @Test
  void integersAndDecimalsMergeWithoutLoss() {
    source.execute(
        "CREATE TABLE a (n DECIMAL(3,2))",
        "CREATE TABLE b (n INTEGER)",
        "INSERT INTO a VALUES (1.25)",
        "INSERT INTO b VALUES (-480000)");
    unionFrom(source, "a", "b").ok();
    assertSchema("n decimal(18,2)");
    assertThat(select("n")).containsExactly("-480000", "1.25");
  }
}

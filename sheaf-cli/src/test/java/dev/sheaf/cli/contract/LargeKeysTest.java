package dev.sheaf.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.EveryTarget;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Joins on text that no index covers must not compare every row with every other. */
@Tag("slow")
class LargeKeysTest extends EveryTarget {
  private static final int ROWS = Integer.getInteger("rows", 50_000);

  @Test
  void keysThatAllCollideAreMergedInGoodTime() {
    loadText(csv("k,v", ROWS, row -> "key" + row + ",1"), "--key", "k").ok();
    write("b.csv", csv("k,v", ROWS, row -> "key" + row + ",2"));
    loadInChild().run().ok();
    assertThat(total("count(*), sum(v)")).isEqualTo(ROWS + "|" + 2 * ROWS);
  }
}

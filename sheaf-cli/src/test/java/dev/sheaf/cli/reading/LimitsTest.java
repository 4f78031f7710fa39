package dev.sheaf.cli.reading;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.Result;
import dev.sheaf.cli.fixture.Workspace;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Large inputs load, or are refused clearly, in a small heap and with few open files. */
@Tag("slow")
class LimitsTest extends Workspace {
  private static final int MIB = 1 << 20;

  @Test
  void twoMillionRows() {
    write(
        "a.csv",
        csv("id,amount,note", 2_000_000, row -> row + ",0.25,\"note, number " + row + "\""));
    loadInChild().capped().run().ok();
    assertThat(total("count(*), sum(amount), max(abs(id - __index__))"))
        .isEqualTo("2000000|500000|0");
  }

  @Test
  void twentyThousandFiles() {
    for (int file = 1; file <= 20_000; file++) {
      write("f" + file + ".csv", "id,v\n" + file + ",2\n");
    }
    loadInChild().capped().run().ok();
    assertThat(total("count(DISTINCT __source__), count(DISTINCT id), sum(v)"))
        .isEqualTo("20000|20000|40000");
  }

  @Test
  void manyRejects() {
    write("a.csv", csv("id,v", 1_000_000, row -> row + (row % 2 == 0 ? ",5" : ",not a number")));
    loadInChild("--type", "v=integer", "--json")
        .capped()
        .run()
        .exits(3)
        .counts("rows_loaded", 500_000)
        .counts("rows_rejected", 500_000);
    assertThat(target.query("SELECT count(*) FROM _sheaf_rejects")).containsExactly("500000");
  }

  @Test
  void aLargeRecordWithinTheLimitLoads() {
    write("a.csv", "id,t\n1,a\n2,\"" + "x".repeat(16 * MIB) + "\"\n3,b\n");
    loadInChild().capped().run().ok();
    assertThat(rows("length(t)")).containsExactly("1", "" + 16 * MIB, "1");
  }

  @Test
  void aRecordPastTheLimitIsRefused() {
    write("a.csv", "id,t\n1,a\n");
    write("b.csv.gz", gzip("id,t\n2," + "x".repeat(65 * MIB) + "\n"));
    loadInChild().capped().run().exits(3).says("b.csv.gz", "64 MiB");
    assertRows("1|a");
  }

  @Test
  void aThousandColumnsLoad() {
    write("a.csv", wide(1000));
    loadInChild().capped().run().ok();
    assertThat(columns()).hasSize(1000);
    assertThat(rows("c1, c1000")).containsExactly("1|1000");
  }

  @ParameterizedTest
  @ValueSource(ints = {10_001, 2_000_000})
  void columnsPastTheLimitAreRefused(int count) {
    write("a.csv", wide(count));
    Result result = loadInChild().capped().run().says("a.csv", "columns");
    assertThat(result.status()).isIn(1, 3);
    assertThat(result.err()).containsPattern("10,?000").doesNotContain("\tat ", "OutOfMemoryError");
  }

  private static String wide(int columns) {
    return IntStream.rangeClosed(1, columns).mapToObj(n -> "c" + n).collect(joining(",", "", "\n"))
        + IntStream.rangeClosed(1, columns).mapToObj(n -> "" + n).collect(joining(",", "", "\n"));
  }
}

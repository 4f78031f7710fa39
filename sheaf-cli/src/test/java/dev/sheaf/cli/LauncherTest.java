package dev.sheaf.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.Result;
import dev.sheaf.cli.fixture.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The script that users run, which builds the project when it has to. */
@Tag("slow")
class LauncherTest extends Workspace {
  private static final List<String> LAUNCHER = List.of(REPOSITORY.resolve("sheaf").toString());

  @Test
  void loadsAndQueriesTheDefaultTargetInTheWorkingDirectory() {
    write("my files/orders_1.csv", "id,amount\n1,2.50\n2,4\n");
    child(LAUNCHER, "load", "my files/orders_*.csv", "--json")
        .in(folder)
        .run()
        .ok()
        .counts("rows_loaded", 2);
    assertThat(path("sheaf.duckdb")).exists();
    Result result =
        child(LAUNCHER, "query", "SELECT sum(amount) AS s FROM orders", "--format", "csv")
            .in(folder)
            .run()
            .ok();
    assertThat(result.out().lines()).containsExactly("s", "6.50");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void passesOnStandardInputAndTheExitStatus() {
    Path input = write("a.csv", "a,b\n1,2\n3,4,5\n7,8\n");
    child(LAUNCHER, loadArguments("-")).reading(input).run().exits(3);
    assertRows("1|2", "7|8");
  }
}

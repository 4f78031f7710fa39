package dev.sheaf.cli;

import dev.sheaf.cli.fixture.PostgresTarget;
import dev.sheaf.cli.fixture.TestTarget;
import dev.sheaf.cli.fixture.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("server")
class LostCommitTest extends Workspace {
  @Override
  protected TestTarget openTarget(Path scratch) {
    return new PostgresTarget();
  }

  @Test
  void aConnectionLostDuringTheCommitIsUnknownAndTheNextRunSettlesIt() {
    loadText("id\n1\n").ok();
    // A deferred trigger runs within COMMIT itself.
    target.execute(
        "CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM"
            + " pg_terminate_backend(pg_backend_pid()); PERFORM pg_sleep(5); RETURN NULL; END $$",
        "CREATE CONSTRAINT TRIGGER hang_up AFTER INSERT ON t INITIALLY DEFERRED FOR EACH ROW"
            + " EXECUTE FUNCTION hang_up()");
    write("b.csv", "id\n2\n");
    load().exits(4).says("may or may not");
    target.execute("DROP TRIGGER hang_up ON t");
    load().ok();
    assertRows("1", "2");
  }
}

package dev.sheaf.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.Progress.Stage;
import dev.sheaf.cli.faults.Worker.Outcome;
import dev.sheaf.cli.fixture.Crashable;
import dev.sheaf.cli.fixture.DuckDbTarget;
import dev.sheaf.cli.fixture.TestTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Runs a job, and makes something go wrong meanwhile. */
final class Faults implements AutoCloseable {
  enum Kind {
    KILL,
    CUT,
    RESTART,
    FULL_DISK,
    SECOND_RUN
  }

  /**
   * @param struck false if the run was over too soon, or had all the room that it needed
   */
  record Blow(Kind kind, boolean struck, Outcome outcome) {}

  final Wire wire = new Wire();
  final Worker worker;

  private final Worker rival;
  private final Disk disk;

  Faults(List<String> command, Disk disk) {
    worker = new Worker(command);
    rival = new Worker(command);
    this.disk = disk;
  }

  /** The kinds that a target can suffer, each as often as it should be drawn. */
  List<Kind> kinds(TestTarget target) {
    List<Kind> kinds = new ArrayList<>(List.of(Kind.KILL, Kind.KILL, Kind.KILL, Kind.SECOND_RUN));
    boolean server = target instanceof Crashable;
    if (server) {
      kinds.addAll(List.of(Kind.CUT, Kind.CUT, Kind.CUT, Kind.CUT, Kind.RESTART));
    }
    if (!server || disk.isOwn()) {
      kinds.addAll(List.of(Kind.FULL_DISK, Kind.FULL_DISK));
    }
    return kinds;
  }

  /** The reader is called while two runs compete. */
  Blow strike(Kind kind, List<String> job, TestTarget target, Random random, Runnable reader)
      throws IOException {
    Stage stage = random.nextInt(3) == 0 ? Stage.STAGE : Stage.COMMIT;
    worker.start(job, stage);
    if (!worker.isRunning()) {
      assertThat(worker.finish().committed()).as("before any fault: %s", worker.finish()).isTrue();
      return new Blow(kind, false, worker.finish());
    }
    long delay = (long) (random.nextDouble() * worker.nanos(stage));
    boolean struck =
        switch (kind) {
          case KILL -> {
            resumeFor(delay);
            if (worker.isRunning()) {
              worker.kill();
            }
            yield worker.finish().status() == Worker.KILLED;
          }
          case CUT -> cut(stage, random);
          case RESTART -> {
            resumeFor(delay / 2);
            ((Crashable) target).crash();
            yield !worker.finish().committed();
          }
          case FULL_DISK -> {
            disk.fill(worker, random.nextInt(1 << (10 + random.nextInt(9))));
            worker.resume();
            Outcome outcome = worker.finish();
            disk.free(worker);
            if (target instanceof Crashable server) {
              server.recoverFromFullDisk();
            }
            yield !outcome.committed();
          }
          case SECOND_RUN ->
              compete(job, random.nextInt(4) == 0 ? delay : -1, isUnlocked(target), reader);
        };
    Outcome outcome = (kind == Kind.SECOND_RUN ? rival : worker).finish();
    wire.awaitQuiet();
    return new Blow(kind, struck, outcome);
  }

  /** A run into a DuckDB file that does not exist yet has nothing to lock. */
  private static boolean isUnlocked(TestTarget target) {
    return target instanceof DuckDbTarget && !Files.exists(Path.of(target.url()));
  }

  private void resumeFor(long nanos) {
    worker.resume();
    LockSupport.parkNanos(nanos);
  }

  private boolean cut(Stage stage, Random random) {
    AtomicInteger left = new AtomicInteger(random.nextInt(stage == Stage.STAGE ? 12 : 36));
    boolean atCommit = stage == Stage.COMMIT && random.nextInt(4) == 0;
    wire.cutAfter(
        request ->
            atCommit
                ? request.contains("COMMIT\0") || request.endsWith("COMMIT")
                : left.getAndDecrement() == 0,
        random.nextBoolean());
    worker.resume();
    worker.finish();
    return wire.mend();
  }

  /** A second run waits for the first, which is killed after the delay unless that is negative. */
  private boolean compete(List<String> job, long delay, boolean mayOvertake, Runnable reader) {
    rival.start(job, null);
    rival.awaitWaiting();
    assertThat(rival.isRunning() || mayOvertake).as("the second run waits").isTrue();
    resumeFor(Math.max(0, delay));
    if (delay >= 0) {
      worker.kill();
    }
    do {
      reader.run();
      LockSupport.parkNanos(10_000_000);
    } while (worker.isRunning());
    Outcome first = worker.finish();
    assertThat(first.committed() || first.status() == Worker.KILLED).as("%s", first).isTrue();
    assertThat(rival.finish().committed()).as("the second run: %s", rival.finish()).isTrue();
    return true;
  }

  @Override
  public void close() {
    worker.close();
    rival.close();
    wire.close();
  }
}

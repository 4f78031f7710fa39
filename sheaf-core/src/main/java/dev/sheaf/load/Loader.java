package dev.sheaf.load;

import dev.sheaf.Job;
import dev.sheaf.Plan;
import dev.sheaf.Preview;
import dev.sheaf.Progress;
import dev.sheaf.Report;
import dev.sheaf.SheafException;
import dev.sheaf.spi.Origin;
import dev.sheaf.spi.Plugins;
import dev.sheaf.spi.ScratchFolder;
import dev.sheaf.spi.Session;
import dev.sheaf.spi.TableName;
import dev.sheaf.spi.Target;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs a job: lists once, and then takes each target through the other four stages. */
public final class Loader implements AutoCloseable {
  private final Job job;
  private final Instant started = Instant.now();
  private final List<Target> targets = new ArrayList<>();
  private final Target.Wait wait;
  private final Workers workers;
  private final @Nullable Remote remote;
  private final Learner learner;
  private final Inventory inventory;

  private Loader(Job job, Progress progress) {
    this.job = job;
    for (String address : job.targets()) {
      Target target = Plugins.target(address).delimitedBy(job.exportDelimiter());
      targets.add(job.raw() ? target.raw() : target);
    }
    wait = new Target.Wait(job.lockTimeout(), progress::waiting, progress::isCancelled);
    workers = new Workers(progress, !job.spark().isWanted());
    remote = job.spark().isWanted() ? new Remote(job, targets, progress, workers) : null;
    targets.forEach(Target::warmUp);
    ScratchFolder.clearDead();
    learner = new Learner(workers, remote, targets.size() + (Lookups.areWanted(job) ? 1 : 0));
    progress.started(Progress.Stage.LIST, 0);
    inventory = Inventory.of(job, targets, wait);
  }

  public static Plan plan(Job job, Progress progress) {
    return look(job, progress, (run, workers) -> PlanView.of(run, run.plan()));
  }

  public static Preview preview(Job job, Progress progress) {
    return look(job, progress, (run, workers) -> new Previewer(run, workers).preview());
  }

  private static <T> T look(Job job, Progress progress, BiFunction<Preparation, Workers, T> view) {
    try (Loader loader = new Loader(job, progress)) {
      Target target = loader.targets.getFirst();
      TableName table = loader.inventory.table(job, target, loader.wait);
      try (Session session = target.read(table, loader.wait);
          Preparation run = loader.prepare(target, table, session, Preparation.Purpose.PLAN)) {
        run.applyNewGrammar();
        return view.apply(run, loader.workers);
      }
    } catch (CancellationException e) {
      throw SheafException.of(e);
    }
  }

  public static Report run(Job job, Progress progress) {
    return run(job, progress, file -> true);
  }

  /** Leaves the files that are not at rest for a later run. */
  static Report run(Job job, Progress progress, Predicate<Origin> resting) {
    if (job.output().dryRun()) {
      throw SheafException.usage("the job is a dry run", "plan it, or turn dry-run off");
    }
    try (Loader loader = new Loader(job, progress)) {
      loader.inventory.resting = resting;
      return loader.loadAll();
    } catch (CancellationException e) {
      throw SheafException.of(e);
    }
  }

  /** Each target commits on its own. One that fails catches up on the next run. */
  private Report loadAll() {
    String time = started.toString().substring(0, 19).replace("-", "").replace(":", "");
    String id =
        time + "-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()).substring(2);
    Reports reports = new Reports();
    for (Target target : targets) {
      try {
        workers.advance(0);
        reports.add(load(target, id));
      } catch (RuntimeException | LinkageError | VirtualMachineError e) {
        reports.fail(target.description(), SheafException.of(e));
      }
    }
    return reports.joined();
  }

  private Report load(Target target, String id) {
    if (!inventory.unmatched.isEmpty() && !target.mayExist()) {
      throw Preparation.noMatch(inventory.unmatched.getFirst(), job);
    }
    TableName table = inventory.table(job, target, wait);
    List<Report> lookups = Lookups.areWanted(job) ? loadLookups(target, table, id) : List.of();
    return Reports.withLookups(load(target, table, id), lookups);
  }

  private Report load(Target target, TableName table, String id) {
    boolean late = target.isCreatedLate() && !target.mayExist();
    try (Session session = late ? new LateSession(target, table, wait) : target.write(table, wait);
        Preparation run = prepare(target, table, session, Preparation.Purpose.LOAD)) {
      return new Execution(run, workers, id, started).execute();
    } catch (LateSession.Overtaken e) {
      return load(target, table, id);
    }
  }

  /** Before the hits: a delivery whose hits are in the ledger is not opened again. */
  private List<Report> loadLookups(Target target, TableName table, String id) {
    if (!target.keepsLedger()) {
      throw SheafException.usage("--lookups: a CSV export is one table", "load into a database");
    } else if (target.isOneTable()) {
      throw SheafException.usage(
          "--lookups: " + target.description() + " is one table", "load into a database or Hive");
    }
    List<Lookups.Load> loads;
    try (Session session = target.read(table, wait);
        Preparation run = prepare(target, table, session, Preparation.Purpose.PLAN)) {
      loads = Lookups.of(run, inventory.items, learner.unpacker);
    }
    List<Report> reports = new ArrayList<>();
    for (Lookups.Load load : loads) {
      try (Inventory listed = new Inventory();
          Session session = target.write(load.table(), wait)) {
        listed.items.addAll(load.items());
        try (Preparation run =
            new Preparation(
                load.job(),
                listed,
                target,
                load.table(),
                session,
                workers,
                learner,
                Preparation.Purpose.LOAD)) {
          reports.add(new Execution(run, workers, id, started).execute());
        }
      }
    }
    return reports;
  }

  private Preparation prepare(
      Target target, TableName table, Session session, Preparation.Purpose purpose) {
    if (!target.keepsLedger() && target.mayExist() && job.mode() != Job.Mode.FULL) {
      throw SheafException.failed(
          target.description() + ": the file exists, and an export is written whole",
          "give --mode full to replace it");
    }
    return new Preparation(job, inventory, target, table, session, workers, learner, purpose);
  }

  @Override
  public void close() {
    if (remote != null) {
      remote.close();
    }
    inventory.close();
    workers.close();
  }
}

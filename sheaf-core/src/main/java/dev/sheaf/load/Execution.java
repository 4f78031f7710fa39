package dev.sheaf.load;

import dev.sheaf.Job;
import dev.sheaf.Plan;
import dev.sheaf.Progress;
import dev.sheaf.RejectLimit;
import dev.sheaf.Report;
import dev.sheaf.SheafException;
import dev.sheaf.Status;
import dev.sheaf.load.Preparation.Planned;
import dev.sheaf.schema.Values;
import dev.sheaf.spi.Change;
import dev.sheaf.spi.FileFailure;
import dev.sheaf.spi.Reject;
import dev.sheaf.spi.RunRecord;
import dev.sheaf.spi.Session;
import dev.sheaf.spi.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes one table's run from its plan, through staging, to the commit. */
final class Execution {
  private final Preparation run;
  private final Workers workers;
  private final String id;
  private final Instant started;

  Execution(Preparation run, Workers workers, String id, Instant started) {
    this.run = run;
    this.workers = workers;
    this.id = id;
    this.started = started;
  }

  Report execute() {
    if (run.hasWork()) {
      run.applyNewGrammar();
    }
    while (checkFiles()) {
      Planned planned = run.plan();
      try (Stager stager = stager(run, planned, workers)) {
        Session.Fragment fragment = stage(planned, stager);
        if (fragment != null && run.cursors.confirm(run, planned.design(), fragment)) {
          return commit(planned, stager, fragment);
        }
        // The failed files had a say in the types, so the rest are planned and staged again.
        // So is everything if the recent rows of a table turned out not to be enough.
        run.session.unstage();
        stager.failures.forEach(Tracked::fail);
        Deliveries.failTogether(run.files, run.notices);
      }
    }
    run.narrate(null);
    Plan plan = PlanView.idle(run);
    Status status = plan.failures().isEmpty() ? Status.DONE : Status.DONE_WITH_REJECTS;
    return new Report(
        status,
        id,
        plan,
        0,
        0,
        0,
        List.of(),
        "",
        plan.notices(),
        Duration.between(started, Instant.now()));
  }

  /** Fails the run if its files give cause to; otherwise says whether there is anything to do. */
  private boolean checkFiles() {
    Job job = run.job;
    List<FileFailure> failures = run.failures();
    RejectLimit limit = job.maxRejects();
    boolean strict = limit != null && limit.amount().signum() == 0;
    // An export is written whole, and a new table needs at least one file to be made from.
    boolean nothingUsable = !run.baseline.exists() && !run.hasWork();
    if (!failures.isEmpty() && (strict || nothingUsable)) {
      FileFailure first = failures.getFirst();
      String more =
          failures.size() > 1
              ? " (and " + Words.count(failures.size() - 1, "more file") + " failed)"
              : "";
      throw SheafException.failed(
          first.message() + more,
          first.hint()
              + (strict && run.hasWork() ? "; or drop --strict to load the other files" : ""));
    } else if (job.requireNew()
        && run.select(file -> file.action == Plan.Action.NEW || file.action == Plan.Action.CHANGED)
            .isEmpty()) {
      throw SheafException.failed(
          failures.isEmpty()
              ? "table " + run.table + ": no file is new or changed"
              : failures.getFirst().message(),
          "--require-new asks for at least one; check that the export ran");
    }
    return run.hasWork();
  }

  /** The rows of all files that are loaded or converted, in the order of the files. */
  static Stager stager(Preparation run, Planned planned, Workers workers) {
    Map<Tracked, Design.Mapping> mappings = new HashMap<>();
    for (int i = 0; i < planned.roster().files().size(); i++) {
      for (Tracked file : planned.roster().files().get(i)) {
        mappings.put(file, planned.design().mappings().get(i));
      }
    }
    Stager stager =
        new Stager(planned.design(), run.grammar, run.target.limits(), workers, run.remote());
    for (Tracked file : run.files) {
      Design.Mapping mapping = mappings.get(file);
      if (mapping != null && (file.action.loads() || file.stored != null)) {
        stager.add(file, mapping);
      }
    }
    workers.start(Progress.Stage.STAGE, stager.bytes());
    return stager;
  }

  /** Null if a file failed on the way. */
  private Session.@Nullable Fragment stage(Planned planned, Stager stager) {
    try {
      Session.Fragment fragment =
          run.settings.isUnion()
              ? run.session.stage(stager)
              : run.session.stage(stager, () -> draft(planned));
      return stager.failures.isEmpty() ? fragment : null;
    } catch (SheafException e) {
      stager.findChangedFiles();
      if (stager.failures.isEmpty()) {
        throw e;
      }
      return null;
    }
  }

  private Change draft(Planned planned) {
    return new LedgerEditor(run, planned, new RunRecord(id, started, started, 0, 0, 0, 0, 0))
        .change(new Session.Fragment("", planned.design().staged()), List.of());
  }

  private Report commit(Planned planned, Stager stager, Session.Fragment fragment) {
    long loaded = 0;
    long rejected = 0;
    long files = 0;
    long superseded = 0;
    for (Tracked file : run.files) {
      if (file.action.loads() || file.stored != null) {
        files += file.action.loads() ? 1 : 0;
        loaded += file.action.loads() ? file.rows.get() : 0;
        rejected += file.rejected.get();
        superseded +=
            file.lesson != null && file.lesson.survey() != null
                ? file.lesson.survey().superseded()
                : 0;
      }
    }
    RejectLimit limit = run.job.maxRejects();
    if (limit != null && !limit.allows(rejected, loaded + rejected)) {
      throw tooManyRejects(stager.rejects.first.getFirst(), rejected, limit);
    }
    Plan plan = PlanView.of(run, planned);
    workers.start(Progress.Stage.COMMIT, 0);
    run.releaseSources();
    RunRecord record =
        new RunRecord(
            id,
            started,
            Instant.now(),
            files,
            plan.failures().size(),
            plan.count(Plan.Action.REMOVED),
            loaded,
            rejected);
    Session.Committed committed =
        commit(new LedgerEditor(run, planned, record).change(fragment, stager.rejects));
    List<String> notices = new ArrayList<>(plan.notices());
    notices.addAll(stager.notices());
    notices.addAll(notDataNotices(stager.rejects, committed.rejectsPlace()));
    notices.addAll(committed.notices());
    boolean clean = plan.failures().isEmpty() && (rejected == 0 || limit != null);
    return new Report(
        clean ? Status.DONE : Status.DONE_WITH_REJECTS,
        id,
        plan,
        loaded,
        rejected,
        superseded + committed.superseded(),
        List.copyOf(stager.rejects.first),
        committed.rejectsPlace(),
        notices,
        Duration.between(started, Instant.now()));
  }

  /** Only a target that foresaw a failure knows on which side of the commit it came. */
  private Session.Committed commit(Change change) {
    try {
      return run.session.commit(change);
    } catch (SheafException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      throw SheafException.unknown(
          run.target.description()
              + ": the commit may or may not have happened: "
              + SheafException.of(e).getMessage(),
          e);
    }
  }

  private static SheafException tooManyRejects(Reject first, long rejected, RejectLimit limit) {
    boolean strict = limit.amount().signum() == 0;
    String more =
        strict && rejected == 1
            ? ""
            : " (" + Words.count(rejected, "row") + " rejected in all; the limit is " + limit + ")";
    String text =
        first.reason().startsWith("column ") && first.reason().contains(" is not a")
            ? ", or keep the column as text with "
                + Words.option("type", first.reason().split("\"", 3)[1] + "=text")
            : "";
    return SheafException.failed(
        first.message() + more,
        (strict ? "drop --strict" : "raise --max-rejects") + " to load the other rows" + text);
  }

  private static List<String> notDataNotices(RejectLog rejects, String place) {
    if (rejects.notData == 0) {
      return List.of();
    }
    List<String> shown =
        rejects.firstWithNumbers.stream()
            .map(reject -> reject.source() + ":" + reject.line() + " " + Values.quote(reject.raw()))
            .toList();
    String more =
        rejects.withNumbers > shown.size()
            ? " and " + (rejects.withNumbers - shown.size()) + " more"
            : "";
    return List.of(
        Words.count(rejects.notData, "line")
            + " of titles, totals or notes went to "
            + place
            + " as \"not data\" (--skip and --keep-totals override this)"
            + (shown.isEmpty() ? "" : "; with numbers: " + String.join(", ", shown) + more));
  }
}

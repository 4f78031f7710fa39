package dev.sheaf.load;

import static java.util.Objects.requireNonNull;

import dev.sheaf.Job;
import dev.sheaf.Plan.Action;
import dev.sheaf.load.Preparation.Planned;
import dev.sheaf.spi.Change;
import dev.sheaf.spi.FileRecord;
import dev.sheaf.spi.Origin;
import dev.sheaf.spi.Reject;
import dev.sheaf.spi.RunRecord;
import dev.sheaf.spi.Session;
import dev.sheaf.spi.SourceTable;
import dev.sheaf.spi.StoredShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes down what a staged run does to the table's rows and to its ledger, as one change. */
final class LedgerEditor {
  private final Preparation run;
  private final Planned planned;
  private final RunRecord record;

  private final List<FileRecord> files = new ArrayList<>();
  private final Set<String> forgotten = new HashSet<>();
  private final Set<String> removedRows = new HashSet<>();
  private final Set<String> removedRejects = new HashSet<>();
  private final List<Change.Move> moves = new ArrayList<>();
  private boolean byKey;

  LedgerEditor(Preparation run, Planned planned, RunRecord record) {
    this.run = run;
    this.planned = planned;
    this.record = record;
  }

  /** True for an unchanged file that the ledger should know by its new version or options. */
  static boolean isRestamped(Tracked file) {
    return file.action == Action.UNCHANGED
        && file.lesson != null
        && !requireNonNull(file.unit).isTransient()
        && !(file.unit.version().equals(requireNonNull(file.record).version())
            && file.options.equals(file.record.options()));
  }

  Change change(Session.Fragment rows, Iterable<Reject> rejects) {
    Map<Long, StoredShape> shapes = new LinkedHashMap<>();
    Map<Tracked, Long> ids = assignShapes(shapes);
    Set<Long> unused = new HashSet<>(run.shapes().keySet());
    unused.removeAll(shapes.keySet());
    shapes.entrySet().removeIf(entry -> entry.getValue().equals(run.shapes().get(entry.getKey())));
    boolean everything = run.job.mode() == Job.Mode.FULL;
    for (Tracked file : run.files) {
      edit(file, ids.getOrDefault(file, FileRecord.ADOPTED));
      everything &= file.action.loads() || !file.isInTable();
    }
    Change.LedgerUpdate ledger =
        new Change.LedgerUpdate(
            run.baseline.reset(),
            run.settings,
            planned.design().records(),
            files,
            forgotten,
            shapes,
            unused,
            record);
    // Rows that no source claims go only if the table is not yet Sheaf's, or the user lets rows go.
    everything &= run.baseline.reset() || run.job.mirror();
    return new Change(
        planned.design().changes(),
        rows,
        new Change.Removal(everything, removedRows, byKey, removedRejects),
        moves,
        planned.design().key(),
        rejects,
        ledger);
  }

  /** Files whose rows stay keep their shape's id, so that their own entries need no change. */
  private Map<Tracked, Long> assignShapes(Map<Long, StoredShape> shapes) {
    Map<Tracked, Long> ids = new HashMap<>();
    Map<StoredShape, Long> known = new HashMap<>();
    long next = run.shapes().keySet().stream().mapToLong(Long::longValue).max().orElse(0) + 1;
    for (int i = 0; i < planned.roster().members().size(); i++) {
      Member member = planned.roster().members().get(i);
      List<Tracked> tracked = planned.roster().files().get(i);
      StoredShape shape = planned.design().mappings().get(i).stored();
      boolean stays =
          member.stored() != null
              && !member.converted()
              && tracked.stream().noneMatch(file -> file.partial);
      Long id =
          stays
              ? Long.valueOf(requireNonNull(tracked.getFirst().record).shape())
              : known.get(shape);
      id = id == null ? next++ : id;
      known.putIfAbsent(shape, id);
      shapes.put(id, shape);
      for (Tracked file : tracked) {
        ids.put(file, id);
      }
    }
    return ids;
  }

  private void edit(Tracked file, long shape) {
    FileRecord old = file.record;
    if (file.action.loads() && file.merges && old != null) {
      byKey = true;
      forgotten.add(old.location());
      removedRejects.add(old.source());
      files.add(
          entry(
              file,
              shape,
              old.rows() - file.replaced + file.rows.get(),
              file.rejected.get(),
              record.id()));
    } else if (file.action.loads()) {
      remove(old);
      files.add(entry(file, shape, file.rows.get(), file.rejected.get(), record.id()));
    } else if (old == null) {
      return;
    } else if (file.action == Action.REMOVED) {
      remove(old);
    } else if (file.stored != null) {
      removedRows.add(old.source());
      forgotten.add(old.location());
      files.add(
          new FileRecord(
              old.location(),
              old.name(),
              old.source(),
              old.version(),
              old.hash(),
              old.modified(),
              old.options(),
              old.groups(),
              shape,
              file.rows.get(),
              old.rejected() + file.rejected.get(),
              record.id()));
    } else if (file.action == Action.MOVED || isRestamped(file)) {
      forgotten.add(old.location());
      files.add(entry(file, old.shape(), old.rows(), old.rejected(), old.runId()));
      if (file.action == Action.MOVED
          && !(file.source.equals(old.source())
              && files.getLast().modified().equals(old.modified()))) {
        moves.add(new Change.Move(old.source(), file.source, files.getLast().modified()));
      }
    } else if (run.baseline.reset()) {
      files.add(old);
    }
  }

  private void remove(@Nullable FileRecord old) {
    if (old != null) {
      forgotten.add(old.location());
      removedRejects.add(old.source());
      removedRows.add(old.source());
    }
  }

  private FileRecord entry(Tracked file, long shape, long rows, long rejected, String runId) {
    Origin unit = requireNonNull(file.unit);
    return new FileRecord(
        file.location,
        file.name,
        file.source,
        unit instanceof SourceTable ? run.cursors.version(file) : unit.version(),
        requireNonNull(file.lesson).hash(),
        unit.modified(),
        file.options,
        file.groups,
        shape,
        rows,
        rejected,
        runId);
  }
}

package dev.sheaf.load;

import static java.util.Objects.requireNonNull;

import dev.sheaf.Job;
import dev.sheaf.SheafException;
import dev.sheaf.schema.Names;
import dev.sheaf.schema.Values;
import dev.sheaf.spi.Digest;
import dev.sheaf.spi.FileRecord;
import dev.sheaf.spi.History;
import dev.sheaf.spi.LedgerJson;
import dev.sheaf.spi.Session;
import dev.sheaf.spi.Settings;
import dev.sheaf.spi.SourceTable;
import dev.sheaf.spi.SourceTable.Survey;
import dev.sheaf.spi.StoredShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Decides how much of each source table a run reads.
 *
 * <p>The ledger keeps each source's watermark, and a digest of the keys and cursors that it had.
 * Take from that the rows which this run's recent rows replace, and what is left must be the digest
 * of the source's other rows. If it is not, a row came in behind the watermark or was deleted, and
 * the source is read whole. So the watermark only ever decides speed.
 */
final class Cursors {
  /**
   * What the ledger keeps of a source, as its version. The terms are the key, cursor and hashing.
   */
  private record Mark(String watermark, Digest digest, String terms) {
    static Mark of(FileRecord record) {
      Map<String, String> json =
          record.version().startsWith("{") ? LedgerJson.textMap(record.version()) : Map.of();
      Digest digest =
          new Digest(
              Long.parseLong(json.getOrDefault("count", "0")),
              Long.parseLong(json.getOrDefault("sum", "0")));
      return new Mark(json.getOrDefault("watermark", ""), digest, json.getOrDefault("terms", ""));
    }
  }

  private final Job job;
  private final Settings settings;
  private final String hashing;
  private final boolean counts;
  private final String terms;

  Cursors(Job job, Settings settings, String hashing, boolean counts) {
    this.job = job;
    this.settings = settings;
    this.hashing = hashing;
    this.counts = counts;
    terms = settings.list(Settings.KEY) + " " + settings.text(Settings.CURSOR) + " " + hashing;
  }

  private boolean hasCursor() {
    return settings.has(Settings.CURSOR);
  }

  SourceTable.Question question(Tracked source, SourceTable table) {
    List<Integer> key = new ArrayList<>();
    for (String column : settings.list(Settings.KEY)) {
      // The key is per source anyway.
      if (!column.equals(settings.text(Settings.SOURCE_COLUMN))) {
        key.add(position(table, Settings.KEY, column));
      }
    }
    if (hasCursor() && key.isEmpty()) {
      throw SheafException.usage(
          "--cursor needs --key", "name the columns that tell a source's rows apart");
    }
    int cursor =
        hasCursor() ? position(table, Settings.CURSOR, settings.text(Settings.CURSOR)) : -1;
    Mark mark = source.record == null ? null : Mark.of(source.record);
    return new SourceTable.Question(
        key,
        cursor,
        mark != null && mark.terms.equals(terms) ? mark.watermark : "",
        hashing,
        counts);
  }

  /** The column of that name, or the one that is renamed to it. */
  private int position(SourceTable table, String option, String column) {
    List<String> names = new ArrayList<>(List.of(column));
    settings
        .pairs(Settings.RENAME)
        .forEach((from, to) -> names.add(Names.key(to).equals(Names.key(column)) ? from : column));
    List<String> keys = table.headers().stream().map(Names::key).toList();
    for (String name : names) {
      int position =
          table.headers().contains(name)
              ? table.headers().indexOf(name)
              : keys.indexOf(Names.key(name));
      if (position >= 0) {
        return position;
      }
    }
    throw SheafException.usage(
        table.name() + ": has no column " + Values.quote(column) + " for --" + option,
        "its columns are " + String.join(", ", table.headers()));
  }

  /**
   * Once a source is surveyed: whether its rows are merged by key, and whether the recent ones will
   * do.
   */
  void decide(Tracked source, Map<Long, StoredShape> shapes) {
    FileRecord record = source.record;
    if (!hasCursor() || record == null || job.mode() == Job.Mode.FULL) {
      return;
    }
    Lesson lesson = requireNonNull(source.lesson);
    Mark mark = Mark.of(record);
    StoredShape stored = shapes.get(record.shape());
    boolean keepsDeleted =
        !mark.terms.isEmpty() && record.rows() + record.rejected() > mark.digest.count();
    boolean relabelled =
        record.shape() != FileRecord.ADOPTED && !source.source.equals(record.source());
    if (relabelled && keepsDeleted && !job.mirror()) {
      throw SheafException.failed(
          source.source
              + ": the table holds rows that this source has deleted, under its old label "
              + record.source(),
          "keep the old label, or give --mirror to let those rows go");
    } else if (relabelled) {
      return;
    }
    source.partial =
        stored != null
            && mark.terms.equals(terms)
            && !mark.watermark.isEmpty()
            && stored.shape().headers().equals(lesson.shape().headers())
            && record.rejected() + lesson.rejected() == 0
            && !(job.mirror() && keepsDeleted);
    source.merges = source.partial || (!job.mirror() && (!mark.terms.isEmpty() || stored == null));
  }

  /** Reads a source whole after all. */
  void widen(Tracked source) {
    source.partial = false;
    source.merges &= !job.mirror();
  }

  /** Compares the staged rows with the table's. False if some source must be read whole. */
  boolean confirm(Preparation run, Design design, Session.Fragment fragment) {
    List<Tracked> merging = run.select(source -> source.merges && source.action.loads());
    if (merging.isEmpty()) {
      return true;
    }
    Draft cursor = Draft.find(design.columns(), settings.text(Settings.CURSOR));
    if (cursor == null) {
      throw SheafException.usage(
          "--cursor: its column is not in the table", "do not leave it out with --exclude");
    }
    Map<String, Digest> replaced =
        run.session
            .history()
            .replaced(
                new History.Overlap(fragment, run.lineage, design.key(), design.changes()),
                cursor.name,
                survey(merging.getFirst()).hashing());
    boolean confirmed = true;
    for (Tracked source : merging) {
      Digest going =
          replaced.getOrDefault(run.lineage.source().isEmpty() ? "" : source.source, Digest.NONE);
      source.replaced = going.count();
      if (source.partial
          && !Mark.of(requireNonNull(source.record))
              .digest
              .minus(going)
              .equals(survey(source).settled())) {
        widen(source);
        confirmed = false;
      }
    }
    return confirmed;
  }

  private static Survey survey(Tracked source) {
    return requireNonNull(requireNonNull(source.lesson).survey());
  }

  /** The source's version for the ledger. */
  String version(Tracked source) {
    Survey survey = survey(source);
    Digest digest = survey.whole();
    return !hasCursor()
        ? ""
        : LedgerJson.write(
            new TreeMap<>(
                Map.of(
                    "watermark",
                    survey.watermark(),
                    "count",
                    "" + digest.count(),
                    "sum",
                    "" + digest.sum(),
                    "terms",
                    terms)));
  }
}

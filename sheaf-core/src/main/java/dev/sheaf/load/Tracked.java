package dev.sheaf.load;

import dev.sheaf.Plan.Action;
import dev.sheaf.spi.FileFailure;
import dev.sheaf.spi.FileRecord;
import dev.sheaf.spi.Origin;
import dev.sheaf.spi.ReadOptions;
import dev.sheaf.spi.SourceTable;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One file, or source table, on its way through a run: listed, in the ledger, or both. */
final class Tracked {
  /** The place of content that has no lasting one, before its hash. */
  static final String PIPED = "stdin:";

  /** The place of a source that was in the table before Sheaf was, before its name. */
  static final String ADOPTED = "adopted:";

  Action action;
  String location;
  String name;
  String source;
  ReadOptions options;
  Map<String, String> groups;

  /** The ledger's entry whose rows are this file's. */
  @Nullable FileRecord record;

  /** Null if it was not listed, and has not been looked for or is gone. */
  @Nullable Origin unit;

  /** Null until it is read in this run. */
  @Nullable Lesson lesson;

  @Nullable FileFailure failure;

  /** Its stored rows, if they are to be converted. */
  @Nullable StoredRows stored;

  /** Of a table: whether its rows replace only those with their key, and how many those are. */
  boolean merges;

  long replaced;

  /** Of a table: whether only its recent rows are read. */
  boolean partial;

  /** Counted while staging. */
  final AtomicLong rows = new AtomicLong();

  final AtomicLong rejected = new AtomicLong();

  private boolean seenGone;
  private boolean lookedFor;

  Tracked(Inventory.Item item) {
    action = Action.NEW;
    unit = item.unit();
    location = unit.location();
    name = source = unit.name();
    options = item.options();
    groups = item.groups();
    lookedFor = true;
  }

  Tracked(FileRecord record) {
    action = Action.UNLISTED;
    this.record = record;
    location = record.location();
    name = record.name();
    source = record.source();
    options = record.options();
    groups = record.groups();
  }

  /** True if an unlisted file is seen to be gone. If it is there, it gets its {@link #unit}. */
  boolean isGone() {
    if (!lookedFor) {
      lookedFor = true;
      try {
        boolean placeless =
            location.startsWith(SourceTable.SCHEME)
                || location.startsWith(PIPED)
                || location.startsWith(ADOPTED);
        unit = placeless ? null : Plugins.store(location).find(location, name).orElse(null);
        seenGone = unit == null;
      } catch (IOException e) {
        // It cannot be read, but may well be there.
        seenGone = false;
      }
    }
    return seenGone;
  }

  /** True if it can be read in this run. */
  boolean isReadable() {
    return action != Action.FAILED && action != Action.LEFT && !isGone() && unit != null;
  }

  /** True if it has rows in the table after this run, or could have. */
  boolean isInTable() {
    return action.loads() || (record != null && action != Action.REMOVED);
  }

  void fail(FileFailure why) {
    action = Action.FAILED;
    failure = why;
    lesson = null;
    if (record != null) {
      source = record.source();
      groups = record.groups();
    }
  }
}

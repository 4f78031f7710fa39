package dev.sheaf.spi;

import dev.sheaf.schema.Column;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;

/**
 * One run's hold on one table. Belongs to one thread at a time. All methods fail with a {@link
 * dev.sheaf.SheafException}. Closing it discards whatever was staged and not committed.
 */
public interface Session extends AutoCloseable {
  TableState state();

  /** What others have done to the table's storage, in words, as far as that shows at a glance. */
  default List<String> faults() {
    return List.of();
  }

  /** True if a commit is due even when no source has changed. */
  default boolean needsRepair() {
    return false;
  }

  /** True if a source is this very table. */
  default boolean isTable(Origin origin) {
    return false;
  }

  /** What the table already holds. Only for a table that exists. */
  default History history() {
    throw new IllegalStateException("this target keeps no history");
  }

  /** Writes rows where no reader sees them. Staging again discards the fragment before. */
  Fragment stage(Rows rows);

  /**
   * The same, for rows that are to be committed. A target that is told what the commit will remove
   * and alter may do that first, unseen, and put the rows straight into the table.
   *
   * @param draft gives the change as it will be, but for its counts and rejects
   */
  default Fragment stage(Rows rows, Supplier<Change> draft) {
    return stage(rows);
  }

  /** Discards what was staged. Call this before the history is read again. */
  default void unstage() {}

  /** The statements that would give the table its new columns. */
  List<String> describe(List<Column> columns, List<ColumnChange> changes);

  /**
   * Applies the whole change or none of it. If it throws with the status {@code FAILED}, nothing
   * changed. With {@code UNKNOWN} either may be true, and the caller must delete nothing.
   */
  Committed commit(Change change);

  @Override
  void close();

  /** Staged rows, under a name that only their target understands. */
  record Fragment(String name, List<Column> columns) implements Serializable {}

  /**
   * What a commit did beyond its change.
   *
   * @param superseded how many more rows than before are hidden behind a later one with their key
   * @param rejectsPlace where the user finds the rejects
   */
  record Committed(long superseded, String rejectsPlace, List<String> notices) {}
}

package dev.sheaf.spi;

import dev.sheaf.schema.Column;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The stored rows and ledger of a {@link Session}'s table, read on demand. */
public interface History {
  /** The ledger's shapes, by id. Read apart from the state: a run with nothing new needs none. */
  Map<Long, StoredShape> shapes();

  /** The latest runs that changed the table, the newest first. */
  List<RunRecord> runs(int most);

  /** The first rejects in the ledger, without those that are not data. */
  List<Reject> rejects(int most);

  /** How many stored rows each source has, superseded ones included. No source is "". */
  Map<String, Long> rowCounts();

  /** Gives the stored rows of some sources, superseded ones included, in order of source. */
  void readRows(Set<String> sources, List<Column> columns, Consumer<List<@Nullable Object>> rows);

  /** Of these sources, the ones whose stored rows are not the fragment's. */
  Set<String> differences(Session.Fragment fragment, Set<String> sources);
}

package dev.sheaf.sql;

import dev.sheaf.spi.Rows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * Rows that go from a source to a target of the same kind without being converted.
 *
 * @param select gives the staged columns, in their types
 * @param local whether the target is the source's own database, entered as the same user
 * @param done hears how many rows went
 */
public record Transfer(SqlSnapshot snapshot, String select, boolean local, LongConsumer done) {
  /** Takes from the rows those that the target can get directly. */
  static List<Transfer> claim(Rows rows, Database target, Db db) throws SQLException {
    List<Transfer> transfers = new ArrayList<>();
    List<Rows.Passage> passages = rows.passages();
    String instance = passages.isEmpty() ? "" : target.instance(db);
    for (Rows.Passage passage : passages) {
      if (passage.split() instanceof TableSplit split
          && split.source.snapshot().database.getClass() == target.getClass()) {
        SqlSnapshot snapshot = split.source.snapshot();
        boolean local =
            snapshot.instance.equals(instance) && snapshot.database.user().equals(target.user());
        Optional<String> select =
            local || target.transfersAcrossDatabases()
                ? split.select(passage, rows.columns())
                : Optional.empty();
        if (select.isPresent()) {
          transfers.add(new Transfer(snapshot, select.get(), local, passage.claim().get()));
        }
      }
    }
    return transfers;
  }
}

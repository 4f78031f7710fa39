package dev.sheaf.sql;

import dev.sheaf.spi.Rows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Rows that go from a source to a target of the same kind without being converted.
 *
 * @param values one for each staged column
 * @param from what follows FROM
 * @param local whether the target is the source's own database, entered as the same user
 * @param done hears how many rows went
 */
public record Transfer(
    SqlSnapshot snapshot,
    List<Value> values,
    String from,
    String label,
    boolean local,
    LongConsumer done) {
  /**
   * What fills a staged column.
   *
   * @param cell as in {@link Rows.Passage}
   * @param sql gives it in the column's type
   */
  public record Value(String column, int cell, String sql) {}

  /** A query that gives the staged columns. */
  public String select() {
    return select(values);
  }

  public String select(List<Value> some) {
    return some.stream()
        .map(Value::sql)
        .collect(Collectors.joining(", ", "SELECT ", " FROM " + from));
  }

  /** A condition that tells these rows from the others in the staged table. */
  public String own() {
    return values.stream()
        .filter(value -> value.cell() == Rows.Passage.LABEL)
        .map(value -> Db.quote(value.column()) + " = " + snapshot.database.source().literal(label))
        .findFirst()
        .orElse("1 = 1");
  }

  /** Takes from the rows those that the target can get directly. */
  static List<Transfer> claim(Rows rows, Database target, Db db) throws SQLException {
    List<Supplier<Transfer>> claims = new ArrayList<>();
    List<SqlSource> sources = new ArrayList<>();
    List<Rows.Passage> passages = rows.passages();
    String instance = passages.isEmpty() ? "" : target.instance(db);
    for (Rows.Passage passage : passages) {
      if (passage.split() instanceof TableSplit split
          && split.source.snapshot().database.getClass() == target.getClass()) {
        SqlSnapshot snapshot = split.source.snapshot();
        boolean local =
            snapshot.instance.equals(instance) && snapshot.database.user().equals(target.user());
        Optional<List<Value>> values =
            local || target.transfersAcrossDatabases()
                ? split.values(passage, rows.columns())
                : Optional.empty();
        if (values.isPresent()) {
          sources.add(split.source);
          claims.add(
              () ->
                  new Transfer(
                      snapshot,
                      values.get(),
                      split.from,
                      passage.label(),
                      local,
                      passage.claim().get()));
        }
      }
    }
    return claims.isEmpty() || !(target.transfersInSnapshot() || canBeReadLater(sources, db))
        ? List.of()
        : claims.stream().map(Supplier::get).toList();
  }

  /** True if these are all of the run's sources, and nothing else was taken from their rows. */
  private static boolean canBeReadLater(List<SqlSource> sources, Db db) throws SQLException {
    SqlSnapshot snapshot = sources.getFirst().snapshot();
    if (snapshot.surveyed.size() != sources.size() || snapshot.surveyed.containsValue(false)) {
      return false;
    }
    for (SqlSource source : sources) {
      String odd =
          source.columns().stream()
              .map(snapshot.database.source()::uncastable)
              .filter(condition -> !condition.isEmpty())
              .collect(Collectors.joining(" OR "));
      if (!odd.isEmpty() && db.any(source.relation() + " s WHERE " + odd)) {
        return false;
      }
    }
    return true;
  }
}

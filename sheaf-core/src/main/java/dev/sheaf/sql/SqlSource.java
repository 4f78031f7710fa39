package dev.sheaf.sql;

import dev.sheaf.schema.Grammar;
import dev.sheaf.spi.SourceTable;
import dev.sheaf.spi.TableName;
import dev.sheaf.sql.SourceDialect.SourceColumn;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A table, view or query of a snapshot. Nothing tells whether it has changed, so every listing
 * gives it a new version.
 *
 * @param table null for a query
 * @param relation what follows FROM, before an alias
 */
record SqlSource(
    SqlSnapshot snapshot,
    @Nullable Table table,
    String relation,
    List<SourceColumn> columns,
    String location,
    String name,
    String version,
    long size,
    Instant modified)
    implements SourceTable {

  static SqlSource table(SqlSnapshot snapshot, TableName name, String label) {
    try (SqlSnapshot.Lease lease = snapshot.lease()) {
      Table table = snapshot.database.dialect().resolve(lease.db, name);
      long size = snapshot.database.source().size(lease.db, table);
      return of(
          snapshot, lease.db, table, table.sql(), snapshot.location(name.toString()), label, size);
    } catch (SQLException e) {
      throw snapshot.failure(name.toString(), e);
    }
  }

  static SqlSource query(SqlSnapshot snapshot, String sql, String label) {
    try (SqlSnapshot.Lease lease = snapshot.lease()) {
      // The line break ends any comment on the last line.
      String relation =
          "(" + snapshot.database.source().userQuery(sql).replaceFirst(";\\s*$", "") + "\n)";
      return of(snapshot, lease.db, null, relation, snapshot.location("query " + label), label, 0);
    } catch (SQLException e) {
      throw snapshot.failure(label, e);
    }
  }

  private static SqlSource of(
      SqlSnapshot snapshot,
      Db db,
      @Nullable Table table,
      String relation,
      String location,
      String label,
      long size)
      throws SQLException {
    List<SourceColumn> columns = snapshot.database.source().columns(db, table, relation);
    return new SqlSource(
        snapshot,
        table,
        relation,
        columns,
        location,
        label,
        UUID.randomUUID().toString(),
        size,
        Instant.now());
  }

  @Override
  public boolean isCurrent() {
    return true;
  }

  @Override
  public List<String> headers() {
    return columns.stream().map(SourceColumn::name).toList();
  }

  @Override
  public Survey survey(Question question, Grammar grammar) {
    snapshot.surveyed.put(
        location,
        table != null
            && question.key().isEmpty()
            && !grammar.exhaustive()
            && columns.stream().noneMatch(SourceColumn::loose));
    try {
      return new Surveyor(this, question, grammar).survey();
    } catch (SQLException e) {
      throw snapshot.failure(name, e);
    }
  }
}

package dev.sheaf;

/**
 * Tables to load, or a query.
 *
 * @param from the database's address
 * @param pattern {@code NAME} or {@code SCHEMA.NAME}, with {@code *} and {@code ?}; empty for a
 *     query
 * @param query a SELECT statement; empty for tables
 * @param label the rows' value in the source column; empty for each table's name
 */
public record TableInput(String from, String pattern, String query, String label) {
  /** The address may hold a password, so it is left out. */
  @Override
  public String toString() {
    return (query.isEmpty() ? pattern : query) + (label.isEmpty() ? "" : "=" + label);
  }
}

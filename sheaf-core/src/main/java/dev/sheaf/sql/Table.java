package dev.sheaf.sql;

/**
 * A table, as the catalog spells it.
 *
 * @param schemaSql the schema, quoted and as fully qualified as the database needs
 */
public record Table(String schema, String schemaSql, String name) {
  /** Another table in the same schema. */
  public Table beside(String other) {
    return new Table(schema, schemaSql, other);
  }

  public String sql() {
    return schemaSql + "." + Db.quote(name);
  }
}

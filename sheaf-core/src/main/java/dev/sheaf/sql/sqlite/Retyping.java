package dev.sheaf.sql.sqlite;

import dev.sheaf.spi.ColumnChange;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.Ddl;
import dev.sheaf.sql.Dialect;
import dev.sheaf.sql.Dialect.CatalogColumn;
import dev.sheaf.sql.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Changes columns' types by making the table anew, which is SQLite's only way. The copy is made
 * from the table's own SQL, and gets its row ids, indexes and triggers.
 */
record Retyping(Dialect dialect, Db db, Table table) {
  /** A comment, a quoted name or text, a word, or one other character. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "--[^\\n"
              + "]*|/\\*.*?\\*/|(?:\"[^\"]*\")++|(?:'[^']*')++|(?:`[^`]*`)++|\\[[^]]*]|[\\w$\\P{ASCII}]+|\\S",
          Pattern.DOTALL);

  private static final String COPY = "_sheaf_rebuilt";

  /** The changes are by column name. */
  void run(Map<String, ColumnChange.Retype> retypes) throws SQLException {
    List<CatalogColumn> columns = dialect.columns(db, table);
    List<String> dependents =
        db.texts(
            "SELECT sql FROM sqlite_schema WHERE type IN ('index', 'trigger') AND tbl_name = ?"
                + " COLLATE NOCASE AND sql IS NOT NULL",
            table.name());
    db.execute("CREATE TABLE " + COPY + definition(columns, retypes));
    StringJoiner names = new StringJoiner(", ");
    StringJoiner values = new StringJoiner(", ");
    if (db.any("pragma_table_list WHERE name = ? AND NOT wr", table.name())
        && !db.any("pragma_table_info(?) WHERE pk OR name = '_rowid_'", table.name())) {
      names.add("_rowid_");
      values.add("_rowid_");
    }
    for (CatalogColumn column : columns) {
      if (!column.generated()) {
        String name = Db.quote(column.name());
        ColumnChange.Retype retype = retypes.get(column.name());
        names.add(name);
        values.add(retype == null ? name : value(name, retype));
      }
    }
    if (db.any("sqlite_schema WHERE name = 'sqlite_sequence'")) {
      db.execute("UPDATE sqlite_sequence SET name = '" + COPY + "' WHERE name = ?", table.name());
    }
    db.execute("INSERT INTO %s (%s) SELECT %s FROM %s".formatted(COPY, names, values, table.sql()));
    db.execute("DROP TABLE " + table.sql());
    // Otherwise a view of the table, which is missing for this moment, would stop the renaming.
    db.execute("PRAGMA legacy_alter_table = ON");
    db.execute("ALTER TABLE " + COPY + " RENAME TO " + Db.quote(table.name()));
    db.execute("PRAGMA legacy_alter_table = OFF");
    for (String dependent : dependents) {
      db.execute(dependent);
    }
  }

  private String value(String name, ColumnChange.Retype retype) {
    if (retype.to().isText()) {
      return SqliteSource.text(name, retype.from());
    }
    return new Ddl(dialect).cast(name, retype);
  }

  /** The table's SQL from its opening bracket on, with the new types in place of the old. */
  private String definition(List<CatalogColumn> columns, Map<String, ColumnChange.Retype> retypes)
      throws SQLException {
    String sql =
        db.texts("SELECT sql FROM sqlite_schema WHERE type = 'table' AND name = ?", table.name())
            .getFirst();
    StringBuilder definition = new StringBuilder();
    int copied = -1;
    int depth = 0;
    int position = 0;
    boolean nameIsNext = false;
    for (Matcher tokens = TOKEN.matcher(sql); position < columns.size() && tokens.find(); ) {
      String token = tokens.group();
      if (token.startsWith("--") || token.startsWith("/*")) {
        continue;
      }
      if (nameIsNext) {
        CatalogColumn column = columns.get(position++);
        ColumnChange.Retype retype = retypes.get(column.name());
        if (retype != null) {
          Matcher old =
              Pattern.compile(
                      "[\"'`\\[]?" + Pattern.quote(column.sqlType()) + "[\"'`\\]]?",
                      Pattern.CASE_INSENSITIVE)
                  .matcher(sql);
          definition
              .append(sql, copied, tokens.end())
              .append(' ')
              .append(dialect.sqlType(retype.to()))
              .append(' ');
          copied = old.find(tokens.end()) ? old.end() : tokens.end();
        }
      }
      depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
      copied = copied < 0 && depth == 1 ? tokens.start() : copied;
      nameIsNext = depth == 1 && (token.equals("(") || token.equals(","));
    }
    return definition.append(sql, copied, sql.length()).toString();
  }
}

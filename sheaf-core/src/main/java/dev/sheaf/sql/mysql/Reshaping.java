package dev.sheaf.sql.mysql;

import dev.sheaf.schema.Type;
import dev.sheaf.spi.ColumnChange;
import dev.sheaf.sql.Db;
import dev.sheaf.sql.Ddl;
import dev.sheaf.sql.Dialect.CatalogColumn;
import dev.sheaf.sql.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes to a table's columns, as one ALTER ahead of the new rows and one afterwards. Neither
 * loses a value. A column whose old rows do not all fit its new type is text in between, and one
 * that is to be dropped waits until the rows are in.
 */
final class Reshaping {
  /** A definition's type, and then what the user may have added, around any comment. */
  private static final Pattern DEFINITION =
      Pattern.compile(
          "\\w+(?:\\((?:'[^']*'|[^)'])*+\\))?(?: unsigned| zerofill| CHARACTER SET \\w+| COLLATE"
              + " \\w+| /\\*.*?\\*/)*(.*?)(?: COMMENT '(?:"
              + MySqlDialect.MARK
              + ")?((?:[^']|'')*+)'(.*))?");

  /** How much of a long text an index takes. */
  private static final int PREFIX = 191;

  /** A column that changes type. Its name is the new one. */
  private record Conversion(ColumnChange.Retype retype, CatalogColumn old, Type between) {}

  private final MySqlDialect dialect;
  private final Db db;
  private final Table table;
  private final String created;
  private final List<String> ahead = new ArrayList<>();
  private final List<String> afterwards = new ArrayList<>();
  private final List<String> undo = new ArrayList<>();
  private final StringJoiner lost = new StringJoiner(" OR ").setEmptyValue("1 = 0");

  /** By old name. */
  private final Map<String, Conversion> conversions = new HashMap<>();

  private final Map<String, String> newNames = new HashMap<>();

  Reshaping(MySqlDialect dialect, Db db, Table table, List<ColumnChange> changes)
      throws SQLException {
    this.dialect = dialect;
    this.db = db;
    this.table = table;
    created = db.list("SHOW CREATE TABLE " + table.sql(), row -> row.getString(2)).getFirst();
    Map<String, ColumnChange.Retype> retypes = new HashMap<>();
    Set<String> dropped = new HashSet<>();
    for (ColumnChange change : changes) {
      switch (change) {
        case ColumnChange.Drop drop -> {
          // Out of the way of any column that takes its name.
          String spare = "_sheaf_dropped_" + dropped.size();
          dropped.add(drop.name());
          newNames.put(
              drop.name(),
              changes.stream().anyMatch(other -> takesName(other, drop.name()))
                  ? spare
                  : drop.name());
          afterwards.add("DROP COLUMN " + Db.quote(newName(drop.name())));
        }
        case ColumnChange.Rename rename -> newNames.put(rename.from(), rename.to());
        case ColumnChange.Retype retype -> retypes.put(retype.name(), retype);
        case ColumnChange.Add add -> {
          String name = Db.quote(add.column().name());
          ahead.add("ADD COLUMN %s %s".formatted(name, dialect.sqlType(add.column().type())));
          undo.add("DROP COLUMN " + name);
          lost.add(name + " IS NOT NULL");
        }
      }
    }
    for (CatalogColumn column : dialect.columns(db, table)) {
      String name = newName(column.name());
      ColumnChange.Retype retype = dropped.contains(column.name()) ? null : retypes.get(name);
      if (retype != null) {
        retype(column, retype);
      } else if (!name.equals(column.name())) {
        ahead.add("RENAME COLUMN %s TO %s".formatted(Db.quote(column.name()), Db.quote(name)));
        undo.add("RENAME COLUMN %s TO %s".formatted(Db.quote(name), Db.quote(column.name())));
      }
    }
    reindex();
  }

  private static boolean takesName(ColumnChange change, String name) {
    return change instanceof ColumnChange.Add add
        ? add.column().name().equalsIgnoreCase(name)
        : change instanceof ColumnChange.Rename rename && rename.to().equalsIgnoreCase(name);
  }

  private String newName(String old) {
    return newNames.getOrDefault(old, old);
  }

  private void retype(CatalogColumn column, ColumnChange.Retype retype) throws SQLException {
    String old = Db.quote(column.name());
    String name = Db.quote(retype.name());
    Type to = retype.to();
    boolean fits =
        to.isText()
            || !db.any(
                "%s WHERE %s"
                    .formatted(
                        table.sql(),
                        Ddl.isCastable(retype)
                            ? dialect.changes(old, column, to)
                            : old + " IS NOT NULL"));
    boolean bytes = column.type().equals(Type.BINARY) && !(fits && !to.isText());
    Type between = bytes || (!fits && to.equals(Type.BINARY)) ? Type.BINARY : fits ? to : Type.TEXT;
    conversions.put(column.name(), new Conversion(retype, column, between));
    int start = created.indexOf("\n  " + old + " ") + old.length() + 4;
    String definition =
        created.substring(start, created.indexOf('\n', start)).replaceFirst(",$", "");
    ahead.add("CHANGE COLUMN %s %s %s".formatted(old, name, redefine(definition, between)));
    undo.add("CHANGE COLUMN %s %s %s".formatted(name, old, definition));
    if (!column.type().isHeldAsText()) {
      String back = dialect.cast(name, column.type());
      lost.add(
          "NOT (%s <=> %s)".formatted(between.isText() ? dialect.cast(back, between) : back, name));
    }
    if (!between.equals(to)) {
      afterwards.add("MODIFY COLUMN %s %s".formatted(name, redefine(definition, to)));
    }
  }

  /** With another type, and the same default, NOT NULL and comment. */
  private String redefine(String definition, Type type) {
    Matcher parts = DEFINITION.matcher(definition);
    if (!parts.matches()) {
      return dialect.sqlType(type);
    }
    String comment =
        Stream.of(MySqlDialect.mark(type), Objects.requireNonNullElse(parts.group(2), ""))
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("; "));
    // The comment goes first, since nothing may follow a CHECK.
    return "%s COMMENT '%s'%s%s"
        .formatted(
            dialect.storage(type),
            comment,
            parts.group(1),
            Objects.requireNonNullElse(parts.group(3), ""));
  }

  /**
   * An index on a column that becomes long text needs a length. The server drops it again by
   * itself.
   */
  private void reindex() throws SQLException {
    record Part(String index, boolean unique, @Nullable String column, int length) {}
    String sql =
        """
        SELECT index_name, non_unique = 0, column_name, sub_part FROM information_schema.statistics
        WHERE table_schema = ? AND table_name = ? AND index_type IN ('BTREE', 'HASH') ORDER BY index_name, seq_in_index
        """;
    Map<String, List<Part>> indexes =
        db
            .list(
                sql,
                row ->
                    new Part(row.getString(1), row.getBoolean(2), row.getString(3), row.getInt(4)),
                table.schema(),
                table.name())
            .stream()
            .collect(Collectors.groupingBy(Part::index));
    indexes.forEach(
        (index, parts) -> {
          StringJoiner list = new StringJoiner(", ", " (", ")");
          boolean affected = false;
          for (Part part : parts) {
            if (part.column == null) {
              return;
            }
            Conversion conversion = conversions.get(part.column);
            boolean isLong = conversion != null && MySqlDialect.isLong(conversion.between);
            affected |= isLong && part.length == 0;
            int length =
                isLong && part.length == 0
                    ? PREFIX
                    : conversion == null || isLong ? part.length : 0;
            list.add(Db.quote(newName(part.column)) + (length == 0 ? "" : "(" + length + ")"));
          }
          if (affected) {
            String key = index.equals("PRIMARY") ? "PRIMARY KEY" : "INDEX " + Db.quote(index);
            ahead.add("DROP " + key);
            ahead.add(
                "ADD "
                    + (parts.getFirst().unique && !index.equals("PRIMARY") ? "UNIQUE " : "")
                    + key
                    + list);
          }
        });
  }

  String ahead(Table subject) {
    return alter(subject, ahead);
  }

  String afterwards(Table subject) {
    return alter(subject, afterwards);
  }

  String undo() {
    return alter(table, undo);
  }

  String lostByUndoing() {
    return lost.toString();
  }

  private static String alter(Table subject, List<String> clauses) {
    return clauses.isEmpty()
        ? "DO 0"
        : "ALTER TABLE " + subject.sql() + " " + String.join(", ", clauses);
  }

  /** Within the transaction: spells the values that are held as text as their new type does. */
  void convertRows() throws SQLException {
    for (Conversion conversion : conversions.values()) {
      String name = Db.quote(conversion.retype.name());
      Type from = conversion.old.type();
      Type to = conversion.retype.to();
      String value =
          to.isText() ? MySqlSource.text(name, from) : dialect.cast(dialect.cast(name, from), to);
      boolean respelled = to.isText() ? !from.isText() : !conversion.between.equals(to);
      if (respelled) {
        db.execute(
            "UPDATE %1$s SET %2$s = %3$s WHERE %2$s <> %3$s"
                .formatted(table.sql(), name, dialect.cast(value, conversion.between)));
      }
    }
  }
}

package dev.sheaf.bench;

import java.io.IOException;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A PostgreSQL database with a table for each file of a dataset. */
record SourceTables(Postgres server, String database, Input input) {
  static final String GLOB = "sales.orders_*";

  /** Fills the database the first time that it is asked for. */
  static SourceTables of(Postgres server, Input input) throws IOException {
    var sources =
        new SourceTables(server, input.dataset().name().replaceAll("\\W", "_") + "_tables", input);
    if (!server.has(sources.database)) {
      server.create(sources.database, "template0");
      sources.fill();
    }
    return sources;
  }

  private void fill() throws IOException {
    Command fill = psql().with("-c", "CREATE SCHEMA sales");
    for (int file = 0; file < input.dataset().files(); file++) {
      fill =
          fill.with(
                  "-c",
                  "CREATE TABLE "
                      + table(file)
                      + Column.definition(input.dataset().shapeOf(file), type -> type.sql))
              .with(
                  "-c",
                  "\\copy %s FROM '%s' (FORMAT csv, HEADER)"
                      .formatted(table(file), input.file(file).replace("'", "''")));
    }
    fill.run();
    settle();
  }

  SourceTables copyTo(String other) throws IOException {
    server.create(other, database);
    return new SourceTables(server, other, input);
  }

  String url() {
    return server.url(database);
  }

  Command psql() {
    return server.psql(url());
  }

  /** Runs a statement on each table, whose name stands for {@code TABLE_NAME}. */
  void change(String statement) throws IOException {
    for (int file = 0; file < input.dataset().files(); file++) {
      psql().with("-c", statement.replace("TABLE_NAME", table(file))).run();
    }
  }

  /** Leaves no work pending that would slow a load. */
  void settle() throws IOException {
    psql().with("-c", "VACUUM (FREEZE, ANALYZE)", "-c", "CHECKPOINT").run();
  }

  /** The query that one would write by hand: all columns, and then the table's name as source. */
  String union() {
    return IntStream.range(0, input.dataset().files())
        .mapToObj(this::select)
        .collect(Collectors.joining(" UNION ALL "));
  }

  private String select(int file) {
    List<Column> own = input.dataset().shapeOf(file);
    var select = new StringJoiner(", ", "SELECT ", " FROM " + table(file));
    for (Column column : input.dataset().columns()) {
      select.add(
          own.contains(column)
              ? column.name()
              : "CAST(NULL AS " + column.type().sql + ") AS " + column.name());
    }
    return select.add("'" + table(file) + "' AS source").toString();
  }

  private static String table(int file) {
    return GLOB.replace("*", String.valueOf(file));
  }
}

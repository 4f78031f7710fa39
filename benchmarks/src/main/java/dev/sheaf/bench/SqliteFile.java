package dev.sheaf.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/** A SQLite database file, read with the {@code sqlite3} program. */
record SqliteFile(Path file) implements Database {
  @Override
  public String location() {
    return file.toString();
  }

  @Override
  public void reset() throws IOException {
    for (String ending : List.of("", "-wal", "-shm", "-journal")) {
      Files.deleteIfExists(Path.of(file + ending));
    }
  }

  @Override
  public List<String> row(String sql) throws IOException {
    return List.of(client().with(sql).output().strip().split("\\|", -1));
  }

  /** The program's import leaves booleans as words, and NULLs as empty text. */
  @Override
  public String measure(Column.Type type) {
    return switch (type) {
      case INTEGER -> "CAST(%s AS INTEGER)";
      case MONEY -> "CAST(round(%s * 100) AS INTEGER)";
      case DATE -> "unixepoch(%s) / 86400";
      case TIMESTAMP -> "unixepoch(%s)";
      case BOOLEAN -> "%s IN (1, 'true')";
      case TEXT -> "length(%s)";
    };
  }

  /**
   * Imports in one transaction. {@code .import} goes by position, so each header gets a table, and
   * a view joins them: less work than one table would be.
   */
  Command importFiles(Input input) {
    Dataset dataset = input.dataset();
    Command command = client().with("BEGIN");
    var view = new StringJoiner(" UNION ALL ", "CREATE VIEW " + TABLE + " AS ", "");
    for (int shape = 0; shape < dataset.shapes().size(); shape++) {
      List<Column> own = dataset.shapes().get(shape);
      command =
          command.with("CREATE TABLE part" + shape + Column.definition(own, type -> type.sql));
      var select = new StringJoiner(", ", "SELECT ", " FROM part" + shape);
      dataset
          .columns()
          .forEach(column -> select.add((own.contains(column) ? "" : "NULL AS ") + column.name()));
      view.add(select.toString());
    }
    for (int i = 0; i < dataset.files(); i++) {
      command =
          command.with(
              ".import --csv --skip 1 \"%s\" part%s"
                  .formatted(input.file(i), dataset.shapes().indexOf(dataset.shapeOf(i))));
    }
    return command.with(view.toString(), "COMMIT");
  }

  private Command client() {
    return Command.of("sqlite3", "-batch", "-bail", "-init", "/dev/null", location());
  }
}

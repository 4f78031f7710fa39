package dev.sheaf.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A DuckDB database file, read with the CLI. */
record DuckDbFile(DuckDbCli cli, Path file) implements Database {
  @Override
  public String location() {
    return file.toString();
  }

  @Override
  public void reset() throws IOException {
    Files.deleteIfExists(file);
    Files.deleteIfExists(Path.of(file + ".wal"));
  }

  @Override
  public List<String> row(String sql) throws IOException {
    String line = cli.command("-readonly", "-csv", "-noheader", location(), "-c", sql).output();
    return List.of(line.strip().split(",", -1));
  }
}

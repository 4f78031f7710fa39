package dev.sheaf.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A throwaway MariaDB server with default settings, on a free loopback port. */
final class MariaDb implements Database {
  private static final String DATABASE = "bench";
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Path folder = Files.createTempDirectory("sheaf-bench-mariadb");
  private final int port = Postgres.freePort();
  private @Nullable Process server;

  /** Prepares a folder for the server. Call {@link #stop} even if {@link #start} fails. */
  MariaDb() throws IOException {}

  void start() throws IOException {
    String[] common = {
      "--no-defaults",
      "--datadir=" + folder.resolve("data"),
      "--user=" + System.getProperty("user.name")
    };
    Command.of("mariadb-install-db")
        .with(common)
        .with("--auth-root-authentication-method=normal", "--skip-test-db")
        .run();
    Command daemon =
        Command.of(Command.onPath("mariadbd").orElse(Path.of("/usr/sbin/mariadbd")).toString())
            .with(common)
            .with(
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=" + folder.resolve("socket"))
            .with("--character-set-server=utf8mb4");
    Path log = folder.resolve("log");
    server =
        new ProcessBuilder(daemon.words())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!Files.readString(log).contains("ready for connections")) {
      if (!server.isAlive() || System.nanoTime() > deadline) {
        throw new IOException("MariaDB did not start\n" + Files.readString(log));
      }
      LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
    }
  }

  void stop() throws IOException {
    if (server != null) {
      server.destroyForcibly().onExit().join();
    }
    Folders.delete(folder);
  }

  @Override
  public String location() {
    return "mysql://root@127.0.0.1:" + port + "/" + DATABASE;
  }

  @Override
  public void reset() throws IOException {
    client()
        .with("-e", "DROP DATABASE IF EXISTS %1$s; CREATE DATABASE %1$s".formatted(DATABASE))
        .run();
  }

  @Override
  public List<String> row(String sql) throws IOException {
    return List.of(client().with("-N", "-e", sql, DATABASE).output().strip().split("\t", -1));
  }

  @Override
  public String measure(Column.Type type) {
    return switch (type) {
      case INTEGER, BOOLEAN -> "%s";
      case MONEY -> "CAST(%s * 100 AS SIGNED)";
      case DATE -> "datediff(%s, '1970-01-01')";
      case TIMESTAMP -> "timestampdiff(SECOND, '1970-01-01', %s)";
      case TEXT -> "char_length(%s)";
    };
  }

  /**
   * Loads each file, with its columns named, into a table whose types are given. One transaction.
   */
  Command loadData(Input input) throws IOException {
    var script = new StringJoiner(";\n", "", ";\nCOMMIT;\n");
    script.add(
        "CREATE TABLE "
            + TABLE
            + Column.definition(
                input.dataset().columns(),
                type -> type == Column.Type.TIMESTAMP ? "datetime" : type.sql));
    script.add("ALTER TABLE " + TABLE + " ADD filename text").add("BEGIN");
    for (int file = 0; file < input.dataset().files(); file++) {
      var variables = new StringJoiner(", ");
      var values =
          new StringJoiner(", ")
              .add("filename = '" + Path.of(input.file(file)).getFileName() + "'");
      for (Column column : input.dataset().shapeOf(file)) {
        variables.add("@" + column.name());
        values.add(
            "%1$s = nullif(@%1$s, '')".formatted(column.name())
                + (column.type() == Column.Type.BOOLEAN ? " = 'true'" : ""));
      }
      script.add(
          """
          LOAD DATA LOCAL INFILE '%s' INTO TABLE %s CHARACTER SET utf8mb4
          FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '"' ESCAPED BY '' IGNORE 1 LINES (%s) SET %s
          """
              .formatted(input.file(file).replace("'", "''"), TABLE, variables, values));
    }
    Path path = Files.writeString(folder.resolve("load.sql"), script.toString());
    return Command.of("cat", path.toString()).pipedTo(client().with("--local-infile", DATABASE));
  }

  private Command client() {
    return Command.of(
        "mariadb",
        "--no-defaults",
        "--batch",
        "--protocol=tcp",
        "-h127.0.0.1",
        "-P" + port,
        "-uroot",
        "--skip-ssl");
  }
}

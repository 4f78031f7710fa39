package dev.sheaf.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A throwaway PostgreSQL server with default settings, on a free loopback port. */
final class Postgres implements Database {
  static final String DATABASE = "bench";

  private final Path programs;
  private final Path folder;
  private final int port;
  private final Optional<String> owner;

  /** Prepares a folder for the server. Call {@link #stop} even if {@link #start} fails. */
  Postgres() throws IOException {
    programs = findPrograms();
    port = freePort();
    // Not among the other scratch files: the server's user may be unable to reach those.
    folder = Files.createTempDirectory("sheaf-bench-postgres");
    owner =
        System.getProperty("user.name").equals("root")
            ? Optional.of(handOver(folder))
            : Optional.empty();
  }

  void start() throws IOException {
    server("initdb")
        .with("--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        .run();
    String settings = "-h 127.0.0.1 -p " + port + " -k ''";
    server("pg_ctl")
        .with("-w", "-l", folder.resolve("log").toString(), "-o", settings, "start")
        .run();
  }

  void stop() throws IOException {
    if (Files.exists(folder.resolve("data/postmaster.pid"))) {
      server("pg_ctl").with("-w", "-m", "immediate", "stop").run();
    }
    Folders.delete(folder);
  }

  @Override
  public String location() {
    return url(DATABASE);
  }

  @Override
  public void reset() throws IOException {
    create(DATABASE, "template0");
  }

  /** Makes a database anew, as a copy of another. */
  void create(String database, String template) throws IOException {
    psql(url("postgres"))
        .with("-c", "DROP DATABASE IF EXISTS " + database + " WITH (FORCE)")
        .with("-c", "CREATE DATABASE " + database + " TEMPLATE " + template, "-c", "CHECKPOINT")
        .run();
  }

  boolean has(String database) throws IOException {
    String sql = "SELECT 1 FROM pg_database WHERE datname = '" + database + "'";
    return !psql(url("postgres")).with("-t", "-c", sql).output().isBlank();
  }

  @Override
  public List<String> row(String sql) throws IOException {
    return List.of(psql(location()).with("--csv", "-t", "-c", sql).output().strip().split(",", -1));
  }

  /** The client, ignoring the user's settings file and stopping at the first error. */
  Command psql(String url) {
    return Command.of(
        programs.resolve("psql").toString(), "-X", "-q", "-v", "ON_ERROR_STOP=1", "-d", url);
  }

  String url(String database) {
    return "postgresql://postgres@127.0.0.1:" + port + "/" + database;
  }

  private Command server(String program) {
    return owner
        .map(user -> Command.of("runuser", "-u", user, "--"))
        .orElseGet(Command::of)
        .with(programs.resolve(program).toString(), "-D", folder.resolve("data").toString());
  }

  /** PostgreSQL will not run as root. Gives the folder to another user, and returns their name. */
  private static String handOver(Path folder) throws IOException {
    UserPrincipalLookupService users = folder.getFileSystem().getUserPrincipalLookupService();
    UserPrincipal user;
    try {
      user = users.lookupPrincipalByName("postgres");
    } catch (UserPrincipalNotFoundException e) {
      user = users.lookupPrincipalByName("nobody");
    }
    Files.setOwner(folder, user);
    return user.getName();
  }

  /** Debian's newest version, which it keeps off the path, or else the one on the path. */
  private static Path findPrograms() throws IOException {
    for (int version = 30; version >= 13; version--) {
      Path programs = Path.of("/usr/lib/postgresql/" + version + "/bin");
      if (Files.isExecutable(programs.resolve("initdb"))) {
        return programs;
      }
    }
    Path initdb =
        Command.onPath("initdb")
            .orElseThrow(
                () ->
                    new IOException(
                        "found no PostgreSQL server\nhint: install it, or put its initdb on PATH"));
    return Objects.requireNonNull(initdb.toRealPath().getParent());
  }

  static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}

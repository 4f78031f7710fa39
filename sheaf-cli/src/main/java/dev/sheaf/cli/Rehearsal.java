package dev.sheaf.cli;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs the usual commands on made-up files, so that the JVM can record which classes they use. The
 * launcher does this once after each build, and starts from that record afterwards.
 */
public final class Rehearsal {
  private static final int FILES = 20;
  private static final int ROWS = 400;

  private static final Pattern SERVER_CLASS =
      Pattern.compile(
          "((?:dev/sheaf/sql/postgres|org/postgresql(?:/(?:copy|core|core/v3|hostchooser|jdbc|util))?)"
              + "/[^/]+)\\.class");

  private Rehearsal() {}

  /** Takes an empty folder to work in, and one for the native libraries. */
  public static void main(String[] args) throws IOException, SQLException {
    NativeLibraries.unpack(Path.of(args[1]));
    Path folder = Path.of(args[0]);
    String target = folder.resolve("rehearsal.duckdb").toString();
    String files = folder.resolve("part_*.csv").toString();
    for (int file = 0; file < FILES; file++) {
      Files.writeString(folder.resolve("part_" + file + ".csv"), content(file));
    }
    run("load", files, "--to", target, "--dry-run");
    run("load", files, "--to", target);
    run("load", files, "--to", target, "--table", "part", "--json");
    run("load", files, "--to", "parquet:" + folder.resolve("lake"));
    String sqlite = folder.resolve("rehearsal.sqlite").toString();
    run("load", files, "--to", sqlite);
    Files.writeString(
        folder.resolve("part_0.csv"),
        "Report\n\nid;amount;extra\n1;2,5;x\n2;1,25;y;z\nTotal;2,5;\n");
    run("load", files, "--to", target);
    run(
        "load",
        folder.resolve("part_1*.csv").toString(),
        "--to",
        folder.resolve("export.csv").toString());
    String record = "{\"id\":1,\"at\":{\"x\":1.5,\"s\":\"\\u00e9\"},\"tags\":[1, 2],\"no\":null}";
    Files.writeString(folder.resolve("events_1.json"), (record + "\n").repeat(ROWS));
    Files.writeString(folder.resolve("events_2.json"), "[" + record + ",\n" + record + "]");
    run("load", folder.resolve("events_*.json").toString(), "--to", target);
    run("load", parquet(target, folder.resolve("typed.parquet")), "--to", target);
    run("load", RehearsalWorkbook.write(folder.resolve("book.xlsx")).toString(), "--to", target);
    String lake = "parquet:" + folder.resolve("lake");
    run("load", folder.resolve("part_1*.csv").toString(), "--to", lake, "--table", "part");
    run("load", files, "--to", lake, "--table", "part");
    run("query", "SELECT * FROM part LIMIT 3", "--from", target);
    run("status", "--from", target);
    run("union", "part", "--from", sqlite, "--to", sqlite, "--table", "united");
    String lines = folder.resolve("part_1.csv").toString();
    run("cluster", lines, "--expression", "^([^,]*),(.*?),", "-o", lines + ".sorted");
    loadServerClasses();
  }

  /** There is no server to rehearse with, so what a load into PostgreSQL needs is only loaded. */
  private static void loadServerClasses() throws IOException {
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      try (JarFile entries = new JarFile(jar)) {
        entries.stream()
            .map(entry -> SERVER_CLASS.matcher(entry.getName()))
            .filter(Matcher::matches)
            .forEach(name -> loadClass(name.group(1).replace('/', '.')));
      }
    }
  }

  private static void loadClass(String name) {
    try {
      Class.forName(name, false, Rehearsal.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError e) {
      // It belongs to a part of the driver whose library Sheaf does not have.
    }
  }

  private static String parquet(String database, Path file) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + database);
        Statement statement = connection.createStatement()) {
      statement.execute("COPY part TO '" + file.toString().replace("'", "''") + "'");
    }
    return file.toString();
  }

  private static String content(int file) {
    boolean european = file % 10 == 9;
    String separator = european ? ";" : ",";
    StringBuilder text =
        new StringBuilder(
            String.join(
                separator,
                "ID",
                "Full Name",
                "Code",
                "Amount",
                "Day",
                "Seen At",
                "Active",
                file % 3 == 0 ? "Note" : "Remark"));
    for (int row = 0; row < ROWS; row++) {
      int n = (file * ROWS + row) * 7919 % 1_000_003;
      LocalDate day = LocalDate.of(2024, 1, 1).plusDays(n % 700);
      String date =
          european
              ? day.getDayOfMonth() + "." + day.getMonthValue() + "." + day.getYear()
              : day.toString();
      String amount =
          n % 23 == 0
              ? ""
              : (n % 11 == 0 ? "-" : "") + n / 100 + (european ? "," : ".") + (10 + n % 90);
      String note =
          n % 5 == 0
              ? ""
              : n % 7 == 0
                  ? "\"said \"\"yes\"\",\nthen left\""
                  : n % 2 == 0 ? "\"one, two, three and café\"" : "a plain remark";
      text.append(file % 4 == 0 ? "\r\n" : "\n")
          .append(
              String.join(
                  separator,
                  String.valueOf(n),
                  "Name " + "x".repeat(n % 13),
                  "0" + n % 9999,
                  amount,
                  date,
                  date + " 10:" + (10 + n % 50) + ":00",
                  String.valueOf(n % 3 == 0),
                  note));
    }
    return text.append('\n').toString();
  }

  private static void run(String... args) {
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
    Main.run(args, InputStream.nullInputStream(), nowhere, nowhere);
  }
}

package dev.sheaf.sql.mysql;

import dev.sheaf.sql.Db;
import dev.sheaf.sql.ServerAddress;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Driver;

/** A connection whose session depends on none of the server's defaults for what it stores. */
final class MySqlDb extends Db {
  /**
   * The modes that decide how a user's query is read. Others could change values, and are left out.
   */
  private static final Set<String> SYNTAX_MODES =
      Set.of(
          "PIPES_AS_CONCAT",
          "NO_BACKSLASH_ESCAPES",
          "HIGH_NOT_PRECEDENCE",
          "IGNORE_SPACE",
          "REAL_AS_FLOAT",
          "NO_UNSIGNED_SUBTRACTION");

  /** Notes and warnings that a value was cut, rounded or replaced. */
  private static final Set<Integer> ALTERED = Set.of(1264, 1265, 1292, 1301, 1366, 1406);

  /** A day, in seconds: learning large files, or a slow target, can leave a connection idle. */
  private static final int PATIENCE = 86_400;

  final boolean isMariaDb;

  /** The server's own sql_mode. */
  final List<String> modes;

  final boolean loadsData;

  private final boolean logsStatements;

  private MySqlDb(Connection connection, boolean allowsLoadData) throws SQLException {
    super(connection, () -> {});
    try (Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                "SELECT version(), @@global.sql_mode, @@local_infile, @@log_bin AND @@binlog_format"
                    + " = 'STATEMENT'")) {
      row.next();
      isMariaDb = row.getString(1).contains("MariaDB");
      modes = List.of(Objects.requireNonNullElse(row.getString(2), "").split(",", -1));
      loadsData = allowsLoadData && row.getBoolean(3);
      logsStatements = row.getBoolean(4);
    }
  }

  private interface Start {
    void run(MySqlDb db) throws SQLException;
  }

  static MySqlDb toRead(ServerAddress address, Duration wait) throws SQLException {
    return open(
        address,
        wait,
        false,
        db -> {
          db.execute(
              "SET sql_mode = '%s'"
                  .formatted(
                      Stream.concat(
                              Stream.of("ANSI_QUOTES"),
                              db.modes.stream().filter(SYNTAX_MODES::contains))
                          .collect(Collectors.joining(","))));
          db.execute("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
          db.begin();
          db.execute("START TRANSACTION WITH CONSISTENT SNAPSHOT");
        });
  }

  static MySqlDb toWrite(ServerAddress address, Duration wait) throws SQLException {
    return open(
        address,
        wait,
        !"false".equals(address.parameters().get("allowLocalInfile")),
        db -> {
          db.execute(
              """
              SET sql_mode = 'ANSI_QUOTES,STRICT_ALL_TABLES,NO_ZERO_DATE,NO_ZERO_IN_DATE,NO_ENGINE_SUBSTITUTION,NO_AUTO_VALUE_ON_ZERO',
                default_storage_engine = InnoDB, default_tmp_storage_engine = InnoDB, sql_safe_updates = 0,
                sql_notes = 1, sql_quote_show_create = 1
              """);
          // Otherwise INSERT ... SELECT locks the rows that it reads.
          db.execute(
              "SET SESSION TRANSACTION ISOLATION LEVEL "
                  + (db.logsStatements ? "REPEATABLE READ" : "READ COMMITTED"));
          // Strict, InnoDB refuses 200 text columns, though their rows would seldom be too large.
          db.setIfAllowed("innodb_strict_mode = OFF");
          if (!db.isMariaDb) {
            db.setIfAllowed("sql_require_primary_key = OFF");
            db.setIfAllowed("sql_generate_invisible_primary_key = OFF");
          }
        });
  }

  private static MySqlDb open(
      ServerAddress address, Duration wait, boolean allowsLoadData, Start start)
      throws SQLException {
    Connection connection = connect(address, allowsLoadData);
    try {
      MySqlDb db = new MySqlDb(connection, allowsLoadData);
      db.execute(
          """
          SET time_zone = '+00:00', lock_wait_timeout = %1$d, innodb_lock_wait_timeout = %1$d,
            wait_timeout = %2$d, net_read_timeout = %2$d, net_write_timeout = %2$d, sql_big_selects = 1,
            sql_select_limit = 18446744073709551615, max_sort_length = 8192, sort_buffer_size = 33554432
          """
              .formatted(Math.clamp(wait.toSeconds(), 1, 365L * PATIENCE), PATIENCE));
      start.run(db);
      return db;
    } catch (SQLException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  private static Connection connect(ServerAddress address, boolean allowsLoadData)
      throws SQLException {
    // The driver would print each error itself.
    System.getProperties().putIfAbsent("mariadb.logging.disable", "true");
    Properties properties = new Properties();
    if (System.getenv("MYSQL_PWD") != null) {
      properties.setProperty("password", System.getenv("MYSQL_PWD"));
    }
    // The driver passes over names that it does not know, which for these would mean no TLS.
    address
        .parameters()
        .forEach(
            (name, value) -> {
              switch (name.toLowerCase(Locale.ROOT).replaceAll("[-_]", "")) {
                case "sslmode" -> properties.setProperty("sslMode", sslMode(value));
                case "sslca", "sslrootcert" -> properties.setProperty("serverSslCert", value);
                default -> properties.setProperty(name, value);
              }
            });
    if (properties.containsKey("serverSslCert")) {
      properties.putIfAbsent("sslMode", "verify-full");
    }
    properties.putAll(
        Map.of(
            "database",
            address.database(),
            "allowLocalInfile",
            String.valueOf(allowsLoadData),
            "tinyInt1isBit",
            "false",
            "yearIsDateType",
            "false",
            "autocommit",
            "true",
            "dumpQueriesOnException",
            "false"));
    try {
      return Driver.connect(
          Configuration.parse("jdbc:mariadb://" + address.hosts() + "/", properties));
    } catch (IllegalArgumentException e) {
      throw new SQLException(e.getMessage(), e);
    }
  }

  /** Takes the words of MySQL's and PostgreSQL's clients too. */
  private static String sslMode(String word) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "require", "required" -> "trust";
      case "verify_identity" -> "verify-full";
      case "disabled" -> "disable";
      default -> word;
    };
  }

  private void setIfAllowed(String assignment) throws SQLException {
    try {
      execute("SET " + assignment);
    } catch (SQLException e) {
      // It takes a privilege, or the server has no such variable.
      if (e.getErrorCode() != 1227 && e.getErrorCode() != 1193) {
        throw e;
      }
    }
  }

  /** Even a strict session only notes that it rounded a decimal or cut spaces. */
  @Override
  public void check(Statement statement) throws SQLException {
    for (SQLWarning warning = statement.getWarnings();
        warning != null;
        warning = warning.getNextWarning()) {
      if (ALTERED.contains(warning.getErrorCode())) {
        throw altered(warning);
      }
    }
  }

  static SQLException altered(SQLWarning warning) {
    return new SQLException(
        "a value would not be stored as it is: " + warning.getMessage(), warning);
  }
}

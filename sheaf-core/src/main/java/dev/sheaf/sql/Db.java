package dev.sheaf.sql;

import dev.sheaf.schema.Column;
import dev.sheaf.schema.Type;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A connection, with the few ways in which Sheaf uses one. Names are quoted; values are parameters.
 */
public class Db implements AutoCloseable {
  /** Reads the current row of a result. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private static final int FETCH_ROWS = 5000;

  private static final AtomicInteger TEMPORARIES = new AtomicInteger();

  private final Connection connection;
  private final Runnable afterClose;

  public Db(Connection connection, Runnable afterClose) {
    this.connection = connection;
    this.afterClose = afterClose;
  }

  public static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Quoted names, with commas between them. */
  public static String quote(List<String> names) {
    StringJoiner quoted = new StringJoiner(", ");
    for (String name : names) {
      quoted.add(quote(name));
    }
    return quoted.toString();
  }

  public static String names(List<Column> columns) {
    List<String> names = new ArrayList<>(columns.size());
    for (Column column : columns) {
      names.add(column.name());
    }
    return quote(names);
  }

  public static String temporaryName() {
    return "_sheaf_temporary_" + TEMPORARIES.incrementAndGet();
  }

  public Connection connection() {
    return connection;
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
      check(statement);
    }
  }

  public void execute(String sql, String parameter) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setString(1, parameter);
      statement.execute();
    }
  }

  public <T> List<T> list(String sql, RowReader<T> reader, String... parameters)
      throws SQLException {
    List<T> rows = new ArrayList<>();
    each(sql, row -> rows.add(reader.read(row)), parameters);
    return rows;
  }

  /**
   * Streams a result, for as long as the reader returns true. Streaming needs an open transaction.
   */
  public void each(String sql, RowReader<Boolean> reader, String... parameters)
      throws SQLException {
    if (parameters.length == 0) {
      each(streamingStatement(), sql, reader);
      return;
    }
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setFetchSize(FETCH_ROWS);
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next() && reader.read(rows)) {}
      }
    }
  }

  /**
   * Like {@link #each}, for a few rows that sum up many. It fetches them at once, since PostgreSQL
   * works out a result that is streamed on one core.
   */
  void eachSum(String sql, RowReader<Boolean> reader) throws SQLException {
    Statement statement = streamingStatement();
    statement.setFetchSize(0);
    each(statement, sql, reader);
  }

  /**
   * Not prepared, so that a question mark in a user's query is no parameter. Closes the statement.
   */
  private static void each(Statement statement, String sql, RowReader<Boolean> reader)
      throws SQLException {
    try (statement;
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next() && reader.read(rows)) {}
    }
  }

  /**
   * Streams a result, whose columns have these types, as {@link dev.sheaf.schema.Values} objects.
   */
  void eachValues(
      String sql, Dialect dialect, List<Type> types, Consumer<List<@Nullable Object>> rows)
      throws SQLException {
    try (Statement statement = streamingStatement();
        ResultSet result = statement.executeQuery(sql)) {
      JdbcValues values = new JdbcValues(result.getMetaData(), dialect, types);
      while (result.next()) {
        rows.accept(values.read(result));
      }
    }
  }

  /** A statement whose results do not have to fit in memory, within an open transaction. */
  Statement streamingStatement() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    statement.setFetchSize(FETCH_ROWS);
    return statement;
  }

  /** Gives how many rows the statement changed. */
  public long update(String sql) throws SQLException {
    try (Statement statement = streamingStatement()) {
      long changed = statement.executeLargeUpdate(sql);
      check(statement);
      return changed;
    }
  }

  /** Throws if a statement that succeeded did not store what it was given. */
  public void check(Statement statement) throws SQLException {}

  public List<String> texts(String sql, String... parameters) throws SQLException {
    return list(sql, row -> row.getString(1), parameters);
  }

  public long number(String sql) throws SQLException {
    return list(sql, row -> row.getLong(1)).getFirst();
  }

  /** True if {@code SELECT 1 FROM ...} finds a row. */
  public boolean any(String from, String... parameters) throws SQLException {
    return !list("SELECT 1 FROM " + from + " LIMIT 1", row -> true, parameters).isEmpty();
  }

  /** Starts a transaction, unless one is open. */
  public void begin() throws SQLException {
    connection.setAutoCommit(false);
  }

  public void commit() throws SQLException {
    connection.commit();
  }

  /** Ends the open transaction, if there is one, and keeps nothing of it. */
  public void rollback() throws SQLException {
    if (!connection.getAutoCommit()) {
      connection.rollback();
      connection.setAutoCommit(true);
    }
  }

  @Override
  public void close() throws SQLException {
    try {
      connection.close();
    } finally {
      afterClose.run();
    }
  }
}

package dev.sheaf.spi;

import java.util.List;
import java.util.function.Predicate;

/** A database's tables as they were at one moment. Closing it twice does no harm. */
public interface Snapshot extends AutoCloseable {
  /**
   * The tables and views that {@code NAME} or {@code SCHEMA.NAME} stands for, with {@code *} and
   * {@code ?} as wildcards, in order of name.
   *
   * @param label what to call the one table that matches; empty to call each by its name
   */
  Matches list(String pattern, String label);

  SourceTable query(String sql, String label);

  @Override
  void close();

  /** The tables found, and a test of whether the pattern would match one at a location. */
  record Matches(List<SourceTable> tables, Predicate<String> covers) {}
}

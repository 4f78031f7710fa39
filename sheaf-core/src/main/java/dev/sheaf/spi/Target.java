package dev.sheaf.spi;

import dev.sheaf.schema.Limits;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A place that holds tables. All methods fail with a {@link dev.sheaf.SheafException}. */
public interface Target {
  /** The address without any password. */
  String description();

  Limits limits();

  /** False for a plain export, which is written whole each time. */
  boolean keepsLedger();

  /** True if it holds just one table, which a run that names none then loads into. */
  default boolean isOneTable() {
    return false;
  }

  /** True if the target itself is stored at a location, which is then never an input. */
  boolean owns(String location);

  /** False if the target is sure not to exist yet. Opening a table creates it. */
  boolean mayExist();

  /** True if a target that does not exist yet is best made by {@link #createFor}. */
  default boolean isCreatedLate() {
    return false;
  }

  /** May create the target, to suit a table of so many columns. One that exists stays as it is. */
  default void createFor(int columns) {}

  /** This target, with another separator between fields if it is a text file. */
  default Target delimitedBy(char delimiter) {
    return this;
  }

  /** This target, without any guard that it puts on text for the sake of spreadsheets. */
  default Target raw() {
    return this;
  }

  /** Starts, in the background, any slow set-up that can overlap with listing the files. */
  default void warmUp() {}

  /** Opens a table to be changed, and holds its lock until the session is closed. */
  Session write(TableName table, Wait wait);

  /** Opens a table to be read. Creates nothing. */
  Session read(TableName table, Wait wait);

  /** Names its own way to hash rows, which a source of its kind shares; empty if it has none. */
  default String hashing() {
    return "";
  }

  /**
   * Opens the database as a source, for a run that writes to some targets. It may be among them.
   */
  Snapshot snapshot(Wait wait, List<Target> written);

  /** The tables that Sheaf has loaded. */
  List<TableName> tables(Wait wait);

  /** Runs a query that changes nothing. */
  void query(String sql, Wait wait, Results results);

  /** How long to wait for a lock, and whom to tell once that it is being waited for. */
  record Wait(Duration limit, Consumer<String> listener, BooleanSupplier cancelled) {
    public Wait(Duration limit, Consumer<String> listener) {
      this(limit, listener, () -> false);
    }
  }

  /** Takes a query's column names, and then its rows as {@link dev.sheaf.schema.Values} objects. */
  interface Results {
    void columns(List<String> names);

    void row(List<@Nullable Object> values);
  }
}

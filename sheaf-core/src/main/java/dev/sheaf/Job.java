package dev.sheaf;

import dev.sheaf.schema.Type;
import dev.sheaf.spi.ReadOptions;
import dev.sheaf.spi.Settings;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to load, where to, and how. Every front end builds one of these with {@link #builder}.
 *
 * @param table {@code NAME} or {@code SCHEMA.NAME}; empty to take it from the inputs
 * @param settings the stored options that this job gives anew
 * @param maxRejects null if any number of rejects may commit
 */
public record Job(
    List<Input> inputs,
    List<String> targets,
    String table,
    Settings settings,
    Mode mode,
    SchemaPolicy schema,
    SameName sameName,
    boolean mirror,
    @Nullable RejectLimit maxRejects,
    Duration minAge,
    Duration lockTimeout,
    boolean requireNew,
    boolean raw,
    InputStream standardInput) {

  public static final String DEFAULT_TARGET = "sheaf.duckdb";
  public static final Duration DEFAULT_LOCK_TIMEOUT = Duration.ofMinutes(10);

  /** Which files a run loads. */
  public enum Mode {
    /** New and changed files. */
    SYNC,
    /** New files only. */
    ADD,
    /** All files, with types learned anew. */
    FULL
  }

  /** What a run may do to an existing table's columns. */
  public enum SchemaPolicy {
    EVOLVE,
    /** Add columns, and reject rows that do not fit the others. */
    ADD,
    FREEZE
  }

  /** What a new file is, if one of its name but with other content has gone from another folder. */
  public enum SameName {
    STOP,
    REPLACE,
    ADD
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Targets may hold passwords, so they are left out. */
  @Override
  public String toString() {
    return "Job[inputs=" + inputs + ", table=" + table + "]";
  }

  /** Methods throw a {@link SheafException} with the status {@code WRONG_USAGE} for a bad value. */
  public static final class Builder {
    final List<String> targets = new ArrayList<>();
    final Map<String, List<String>> settings = new HashMap<>();
    final Map<String, String> reading = new HashMap<>();
    String regex = "";
    String table = "";
    Mode mode = Mode.SYNC;
    SchemaPolicy schema = SchemaPolicy.EVOLVE;
    SameName sameName = SameName.STOP;
    boolean mirror;
    @Nullable RejectLimit maxRejects;
    Duration minAge = Duration.ZERO;
    Duration lockTimeout = DEFAULT_LOCK_TIMEOUT;
    boolean requireNew;
    boolean raw;

    private final List<String> patterns = new ArrayList<>();
    private final List<Input> inputs = new ArrayList<>();
    private InputStream standardInput = System.in;

    private Builder() {}

    /** Adds files, folders or globs, to be read with this builder's reading options. */
    public Builder files(String... more) {
      patterns.addAll(List.of(more));
      return this;
    }

    /** Adds files that have reading options of their own. */
    public Builder input(Input input) {
      inputs.add(input);
      return this;
    }

    /** What the pattern {@code -} reads. */
    public Builder standardInput(InputStream in) {
      standardInput = in;
      return this;
    }

    /** Gives any option, as the command line would. Repeat it for an option that takes several. */
    public Builder set(Option option, String value) {
      OptionValues.apply(option, value, this);
      return this;
    }

    /** Turns on an option that takes no value. */
    public Builder set(Option flag) {
      return set(flag, "true");
    }

    public Builder to(String target) {
      return set(Option.TO, target);
    }

    public Builder table(String name) {
      return set(Option.TABLE, name);
    }

    public Builder mode(Mode choice) {
      mode = choice;
      return this;
    }

    public Builder schema(SchemaPolicy choice) {
      schema = choice;
      return this;
    }

    public Builder key(String... columns) {
      settings.put(Settings.KEY, List.of(columns));
      return this;
    }

    public Builder type(String column, Type type) {
      return set(Option.TYPE, column + "=" + type);
    }

    public Builder rename(String from, String to) {
      return set(Option.RENAME, from + "=" + to);
    }

    public Builder exclude(String column) {
      return set(Option.EXCLUDE, column);
    }

    public Job build() {
      List<Input> all = new ArrayList<>();
      ReadOptions options = ReadOptions.of(reading);
      for (String pattern : patterns) {
        all.add(new Input(pattern, regex, options));
      }
      all.addAll(inputs);
      if (all.isEmpty() || patterns.contains("")) {
        throw SheafException.usage(
            "no files to load", "name files, a folder or a quoted glob such as 'exports/*.csv'");
      }
      Map<String, List<String>> given = new HashMap<>(settings);
      given.put(
          Settings.SCHEMA,
          schema == SchemaPolicy.EVOLVE
              ? List.of()
              : List.of(schema.name().toLowerCase(Locale.ROOT)));
      return new Job(
          List.copyOf(all),
          targets.isEmpty() ? List.of(DEFAULT_TARGET) : targets.stream().distinct().toList(),
          table,
          Settings.of(given),
          mode,
          schema,
          sameName,
          mirror,
          maxRejects,
          minAge,
          lockTimeout,
          requireNew,
          raw,
          standardInput);
    }
  }
}

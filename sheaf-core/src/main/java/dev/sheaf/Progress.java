package dev.sheaf;

/** Hears how a run is going, and can stop it. Called from several threads, often: be quick. */
public interface Progress {
  Progress NONE = new Progress() {};

  /** The stages of a run. A run may go back to an earlier one. */
  enum Stage {
    LIST,
    LEARN,
    PLAN,
    STAGE,
    COMMIT
  }

  /** A stage starts that has this many bytes to get through; 0 if it does not count them. */
  default void started(Stage stage, long bytes) {}

  default void advanced(long bytes) {}

  /** The run waits for something, such as another run on the same table. */
  default void waiting(String reason) {}

  /** A verbose job says what it is about to do with a file or a column. */
  default void log(String line) {}

  /** Once this is true, a run that has not started to commit fails and changes nothing. */
  default boolean isCancelled() {
    return false;
  }
}

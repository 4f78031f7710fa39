package dev.sheaf;

/** How a run ended. */
public enum Status {
  DONE(0),
  /** Nothing changed. */
  FAILED(1),
  WRONG_USAGE(2),
  /** Committed, but rows or files were rejected. */
  DONE_WITH_REJECTS(3),
  /** A commit's outcome is unknown, or only some targets committed. The next run settles it. */
  UNKNOWN(4);

  private final int exitCode;

  Status(int exitCode) {
    this.exitCode = exitCode;
  }

  public int exitCode() {
    return exitCode;
  }
}

package dev.sheaf;

import org.jspecify.annotations.Nullable;

/** A run that could not be done. The message leads with the place; the hint is the way out. */
public final class SheafException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Status status;
  private final String hint;

  private SheafException(Status status, String message, String hint, @Nullable Throwable cause) {
    super(message, cause);
    this.status = status;
    this.hint = hint;
  }

  /** The run failed and changed nothing. */
  public static SheafException failed(String message, String hint) {
    return new SheafException(Status.FAILED, message, hint, null);
  }

  /** The run failed and changed nothing. */
  public static SheafException failed(String message, String hint, Throwable cause) {
    return new SheafException(Status.FAILED, message, hint, cause);
  }

  /** The job itself is wrong. */
  public static SheafException usage(String message, String hint) {
    return new SheafException(Status.WRONG_USAGE, message, hint, null);
  }

  /** The commit may or may not have happened. The next run finds out, and completes it if not. */
  public static SheafException unknown(String message, Throwable cause) {
    return new SheafException(
        Status.UNKNOWN,
        message,
        "run it again: the next run loads whatever is missing, and nothing twice",
        cause);
  }

  public Status status() {
    return status;
  }

  /** What the user can do about it; may be empty. */
  public String hint() {
    return hint;
  }
}

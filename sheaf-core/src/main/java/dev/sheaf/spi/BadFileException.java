package dev.sheaf.spi;

import java.io.IOException;

/** A file whose content cannot be loaded. It fails alone; other files go on. */
public final class BadFileException extends IOException {
  private static final long serialVersionUID = 1;

  private final long line;
  private final String reason;
  private final String hint;

  /** The line is 0 if no one line is at fault. */
  public BadFileException(long line, String reason, String hint) {
    super(reason);
    this.line = line;
    this.reason = reason;
    this.hint = hint;
  }

  public static BadFileException changed() {
    return new BadFileException(
        0,
        "the file changed while it was read",
        "the next run tries it again; --min-age leaves young files alone");
  }

  public long line() {
    return line;
  }

  public String reason() {
    return reason;
  }

  public String hint() {
    return hint;
  }
}

package dev.sheaf.spi;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** A file that gave no rows, and why. The line is 0 if no one line is at fault. */
public record FileFailure(String source, long line, String reason, String hint)
    implements Serializable {

  public static FileFailure of(String source, IOException cause) {
    String again = "the next run tries it again";
    return switch (cause) {
      case BadFileException bad -> new FileFailure(source, bad.line(), bad.reason(), bad.hint());
      case EOFException cut -> new FileFailure(source, 0, "the file is cut short", again);
      case AccessDeniedException denied -> new FileFailure(source, 0, "permission denied", again);
      case NoSuchFileException gone -> new FileFailure(source, 0, "the file is gone", again);
      case FileNotFoundException unopened ->
          new FileFailure(source, 0, "cannot open " + cause.getMessage(), again);
      default -> new FileFailure(source, 0, "cannot be read: " + cause.getMessage(), again);
    };
  }

  /** The place and the reason. */
  public String message() {
    return source + (line == 0 ? "" : ":" + line) + ": " + reason;
  }
}

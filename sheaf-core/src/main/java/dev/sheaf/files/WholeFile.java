package dev.sheaf.files;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/**
 * A file that is written whole or not at all: under a hidden name beside it, and then renamed. It
 * keeps the permissions of the file that it replaces. A device or a pipe is written directly.
 */
public final class WholeFile implements Closeable {
  private final Path file;
  private final Path draft;
  private final FileOutputStream out;

  public WholeFile(Path path) throws IOException {
    boolean special = Files.exists(path) && !Files.isRegularFile(path);
    file = special ? path : path.toFile().getCanonicalFile().toPath();
    draft = special ? file : file.resolveSibling(".sheaf-" + UUID.randomUUID() + ".part");
    if (!special) {
      Files.createDirectories(file.resolveSibling("."));
      draft.toFile().deleteOnExit();
    }
    out = new FileOutputStream(draft.toFile());
    if (!special
        && Files.exists(file)
        && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
    }
  }

  /** Not buffered. */
  public OutputStream stream() {
    return out;
  }

  /** Puts the file in place. What replaces another file is on the disk first. */
  public void commit() throws IOException {
    if (Files.isRegularFile(file)) {
      out.getFD().sync();
    }
    out.close();
    if (!draft.equals(file)) {
      Files.move(draft, file, ATOMIC_MOVE);
    }
  }

  /** Discards the file, unless it was committed. */
  @Override
  public void close() throws IOException {
    try (out) {
      if (!draft.equals(file)) {
        Files.deleteIfExists(draft);
      }
    }
  }
}

package dev.sheaf.sql.duckdb;

import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Properties;
import java.util.concurrent.ThreadLocalRandom;
import org.duckdb.DuckDBDriver;

/**
 * Creates an empty database whole or not at all. If DuckDB is stopped while it writes a new file's
 * headers, by a kill or a full disk, it leaves one that nothing can open.
 */
final class NewFile {
  private NewFile() {}

  private static File drafts(File file) {
    return new File(file.getPath() + ".tmp-new");
  }

  /** Does nothing to a file that another run has created meanwhile. */
  static void create(File file, int blockBytes) throws SQLException {
    Path draft =
        drafts(file)
            .toPath()
            .resolve(HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()));
    Properties properties = new Properties();
    properties.setProperty("default_block_size", String.valueOf(blockBytes));
    properties.setProperty("threads", "1");
    try {
      // The log of a database that was deleted would be replayed into this one.
      File log = new File(file.getPath() + ".wal");
      if (log.exists() && !file.exists()) {
        Files.deleteIfExists(log.toPath());
      }
      Files.createDirectories(drafts(file).toPath());
      new DuckDBDriver().connect("jdbc:duckdb:" + draft, properties).close();
      publish(draft, file.toPath());
    } catch (IOException | SQLException e) {
      if (!file.exists()) {
        String reason = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
        throw new SQLException("cannot be created: " + reason, e);
      }
    } finally {
      var unused = draft.toFile().delete();
      unused = drafts(file).delete();
    }
  }

  /** A link, unlike a rename, can never replace a file. Some file systems have none. */
  private static void publish(Path draft, Path file) throws IOException {
    try {
      Files.createLink(file, draft);
    } catch (FileSystemException | UnsupportedOperationException e) {
      Files.move(draft, file);
    }
  }

  /** Removes what killed runs have left. Call only once the file exists. */
  static void clearDrafts(File file) {
    File[] drafts = drafts(file).listFiles();
    if (drafts != null) {
      for (File draft : drafts) {
        var unused = draft.delete();
      }
      var unused = drafts(file).delete();
    }
  }
}

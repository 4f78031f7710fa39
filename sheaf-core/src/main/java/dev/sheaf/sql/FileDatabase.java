package dev.sheaf.sql;

import dev.sheaf.SheafException;
import dev.sheaf.spi.Target.Wait;
import java.io.File;
import java.io.IOException;

/** A database in one file. One run at a time writes it, so tables and ledgers need no lock. */
public abstract class FileDatabase implements Database {
  protected final String given;
  protected final File file;

  protected FileDatabase(String path) {
    given = path;
    try {
      file = new File(path).getCanonicalFile();
    } catch (IOException e) {
      throw SheafException.failed(path + ": " + e.getMessage(), "", e);
    }
  }

  @Override
  public String description() {
    return given;
  }

  @Override
  public String place() {
    return file.getPath();
  }

  @Override
  public boolean mayExist() {
    return file.exists();
  }

  @Override
  public void lock(Db db, Table table, Wait wait) {}

  @Override
  public void lockLedger(Db db) {}

  protected final void createFolder() {
    File folder = file.getParentFile();
    if (folder != null && !folder.mkdirs() && !folder.isDirectory()) {
      throw SheafException.failed(
          given + ": cannot create its folder", "check the path and its permissions");
    }
  }
}

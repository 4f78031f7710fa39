package dev.sheaf.sql.duckdb;

import dev.sheaf.spi.ScratchFolder;
import dev.sheaf.sql.Dialect;
import java.io.IOException;
import java.nio.file.Path;

/** A DuckDB file in a private folder, which stands in for a target that has no SQL of its own. */
public final class ScratchDuckDb extends DuckDb implements AutoCloseable {
  public static final Dialect DIALECT = new DuckDbDialect();

  private final ScratchFolder folder;
  private final String description;
  private final String place;

  private ScratchDuckDb(ScratchFolder folder, String description, String place) {
    super(folder.path.resolve("_sheaf_scratch.duckdb").toString());
    this.folder = folder;
    this.description = description;
    this.place = place;
  }

  /** The description and the place are those of the target. */
  public static ScratchDuckDb create(String description, String place) throws IOException {
    return new ScratchDuckDb(new ScratchFolder(), description, place);
  }

  /** Where other files may be kept until this is closed. */
  public Path folder() {
    return folder.path;
  }

  /** No other run will open this file, so DuckDB may create it. */
  @Override
  public void createFor(int columns) {}

  @Override
  public String description() {
    return description;
  }

  @Override
  public String place() {
    return place;
  }

  @Override
  public void close() {
    folder.close();
  }
}

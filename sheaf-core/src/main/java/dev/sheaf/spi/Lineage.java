package dev.sheaf.spi;

import dev.sheaf.schema.Column;
import dev.sheaf.schema.Type;
import java.util.List;

/** The columns that say where a row came from. */
public final class Lineage {
  public static final String SOURCE = "__source__";
  public static final String INDEX = "__index__";
  public static final String MODIFIED = "__mtime__";

  public static final List<Column> COLUMNS =
      List.of(
          new Column(SOURCE, Type.TEXT),
          new Column(INDEX, Type.INTEGER),
          new Column(MODIFIED, Type.TIMESTAMPTZ));

  private Lineage() {}

  public static boolean includes(String name) {
    return name.equals(SOURCE) || name.equals(INDEX) || name.equals(MODIFIED);
  }
}

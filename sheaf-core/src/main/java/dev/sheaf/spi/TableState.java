package dev.sheaf.spi;

import dev.sheaf.schema.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as the target's catalog and ledger have it.
 *
 * @param columns none if the table does not exist
 * @param ledger null if Sheaf never loaded a table of this name
 */
public record TableState(List<LiveColumn> columns, boolean hasRows, @Nullable Ledger ledger) {
  public static final TableState ABSENT = new TableState(List.of(), false, null);

  /**
   * A column in the catalog.
   *
   * @param type the nearest of Sheaf's types
   * @param exact whether it is declared just as Sheaf would declare that type
   */
  public record LiveColumn(String name, Type type, boolean exact) {}

  public boolean exists() {
    return !columns.isEmpty();
  }
}

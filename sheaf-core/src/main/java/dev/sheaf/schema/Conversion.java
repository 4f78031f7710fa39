package dev.sheaf.schema;

import java.io.Serializable;

/**
 * How one column of a file becomes one column of the table.
 *
 * @param cell the column's position in the file
 * @param header its header there
 * @param pinned whether the user chose the type, which admits {@code 007} as 7 and {@code y} as
 *     true
 * @param declared whether the source has a type of its own, so that NaN is a double and not a NULL
 * @param currency the only currency sign that fits, or {@link Profile#MIXED_CURRENCY} for any
 */
public record Conversion(
    int cell,
    String header,
    Column column,
    Reading reading,
    boolean pinned,
    boolean declared,
    String currency)
    implements Serializable {

  /** The same conversion, of the cell at another position. */
  public Conversion at(int position) {
    return new Conversion(position, header, column, reading, pinned, declared, currency);
  }
}

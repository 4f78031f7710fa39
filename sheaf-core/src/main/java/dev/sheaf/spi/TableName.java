package dev.sheaf.spi;

import java.io.Serializable;

/** A table. An empty schema is the database's default. */
public record TableName(String schema, String name) implements Serializable {
  /** Reads {@code NAME} or {@code SCHEMA.NAME}. */
  public static TableName parse(String text) {
    int dot = text.indexOf('.');
    return new TableName(text.substring(0, Math.max(dot, 0)), text.substring(dot + 1));
  }

  @Override
  public String toString() {
    return schema.isEmpty() ? name : schema + "." + name;
  }
}

package dev.sheaf.sql.duckdb;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.duckdb.DuckDBWritableVector;

/**
 * Reaches the memory behind the driver's vectors. Its own setters take a lock and make an object
 * for each value. The layout is that of DuckDB's C API; the two field names are the driver's.
 */
final class NativeVectors {
  private static final Field DATA;
  private static final Field VALIDITY;

  // Called by reflection because this API is still a preview in Java 21.
  private static final Method SEGMENT_OF;
  private static final Method ADDRESS;

  static {
    try {
      DATA = DuckDBWritableVector.class.getDeclaredField("data");
      VALIDITY = DuckDBWritableVector.class.getDeclaredField("validity");
      DATA.setAccessible(true);
      VALIDITY.setAccessible(true);
      Class<?> segment = Class.forName("java.lang.foreign.MemorySegment");
      SEGMENT_OF = segment.getMethod("ofBuffer", Buffer.class);
      ADDRESS = segment.getMethod("address");
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this DuckDB driver is not one that Sheaf was built for", e);
    }
  }

  private NativeVectors() {}

  /** The values, all zero at first. */
  static ByteBuffer data(DuckDBWritableVector vector) {
    return buffer(DATA, vector);
  }

  /** A bit for each row, which this sets. Clearing one makes a NULL. */
  static ByteBuffer validity(DuckDBWritableVector vector) {
    ByteBuffer validity = buffer(VALIDITY, vector);
    for (int at = 0; at < validity.capacity(); at += Long.BYTES) {
      validity.putLong(at, -1);
    }
    return validity;
  }

  private static ByteBuffer buffer(Field field, DuckDBWritableVector vector) {
    try {
      return (ByteBuffer) field.get(vector);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  static long address(ByteBuffer direct) {
    try {
      return (long) ADDRESS.invoke(SEGMENT_OF.invoke(null, direct));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}

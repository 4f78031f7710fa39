package dev.sheaf.sql.duckdb;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the memory behind the driver's vectors. Its own setters take a lock and make an object
 * for each value. The layout and the functions are those of DuckDB's C API; the field names are the
 * driver's.
 */
final class NativeVectors {
  private static final Field DATA;
  private static final Field CHUNK;
  private static final Field VECTOR;
  private static final Method RESET;
  private static final Method ADD_VALIDITY;
  private static final Method VALIDITY;

  // Called by reflection because this API is still a preview in Java 21.
  private static final Method SEGMENT_OF;
  private static final Method ADDRESS;

  static {
    try {
      DATA = DuckDBWritableVector.class.getDeclaredField("data");
      VECTOR = DuckDBWritableVector.class.getDeclaredField("vectorRef");
      CHUNK = DuckDBDataChunkWriter.class.getDeclaredField("chunkRef");
      Class<?> api = Class.forName("org.duckdb.DuckDBBindings");
      RESET = api.getDeclaredMethod("duckdb_data_chunk_reset", ByteBuffer.class);
      ADD_VALIDITY =
          api.getDeclaredMethod("duckdb_vector_ensure_validity_writable", ByteBuffer.class);
      VALIDITY = api.getDeclaredMethod("duckdb_vector_get_validity", ByteBuffer.class, long.class);
      AccessibleObject.setAccessible(
          new AccessibleObject[] {DATA, VECTOR, CHUNK, RESET, ADD_VALIDITY, VALIDITY}, true);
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

  /**
   * Takes away the masks of NULLs that the driver gives every vector. DuckDB is faster on a vector
   * without one.
   */
  static void dropValidity(DuckDBDataChunkWriter chunk) {
    var unused = call(RESET, null, buffer(CHUNK, chunk));
  }

  /** Gives a vector a mask, with a bit set for each row. Clearing one makes a NULL. */
  static ByteBuffer addValidity(DuckDBWritableVector vector) {
    ByteBuffer handle = buffer(VECTOR, vector);
    var unused = call(ADD_VALIDITY, null, handle);
    return ((ByteBuffer) call(VALIDITY, null, handle, vector.rowCount()))
        .order(ByteOrder.nativeOrder());
  }

  static long address(ByteBuffer direct) {
    return (long) call(ADDRESS, call(SEGMENT_OF, null, direct));
  }

  private static ByteBuffer buffer(Field field, Object owner) {
    try {
      return (ByteBuffer) field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static Object call(Method method, @Nullable Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}

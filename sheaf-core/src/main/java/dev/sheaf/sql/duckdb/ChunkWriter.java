package dev.sheaf.sql.duckdb;

import dev.sheaf.schema.Batch;
import dev.sheaf.schema.Bytes;
import dev.sheaf.schema.Cells;
import dev.sheaf.schema.Column;
import dev.sheaf.schema.Type;
import dev.sheaf.schema.Vector;
import dev.sheaf.spi.Rows;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Copies one thread's batches into DuckDB's chunks, several to a chunk if they are small. */
final class ChunkWriter {
  /** A string of up to this many bytes stands in its 16-byte entry; a longer one is pointed to. */
  private static final int INLINE = 12;

  /** A chunk is handed over early once its strings take this much. */
  private static final int CHUNK_TEXT_BYTES = 2 << 20;

  private final Rows.Cursor cursor;
  private final Type.Kind[] kinds;
  private final ByteBuffer[] data;
  private final LongBuffer[] words;
  private final DuckDBWritableVector[] vectors;

  /** Null for a column that has had no NULL in this chunk. */
  private final @Nullable ByteBuffer[] validity;

  private final long[] scratch = new long[2 * Cells.MAX_ROWS];
  private final int[] ints = new int[Cells.MAX_ROWS];
  private final byte[] flags = new byte[Cells.MAX_ROWS];

  /** Long strings. DuckDB copies them before it asks this thread for another chunk. */
  private ByteBuffer text = ByteBuffer.allocateDirect(1 << 10);

  private long textAddress = NativeVectors.address(text);
  private int textUsed;

  /** Buffers that were outgrown, but that the current chunk still points into. */
  private final List<ByteBuffer> outgrown = new ArrayList<>();

  private @Nullable Batch batch;
  private int taken;
  private boolean finished;

  ChunkWriter(Rows.Cursor cursor, List<Column> columns) {
    this.cursor = cursor;
    kinds = new Type.Kind[columns.size()];
    Arrays.setAll(kinds, i -> columns.get(i).type().kind());
    data = new ByteBuffer[kinds.length];
    words = new LongBuffer[kinds.length];
    vectors = new DuckDBWritableVector[kinds.length];
    validity = new ByteBuffer[kinds.length];
  }

  /** Gives the number of rows written; 0 at the end. */
  int fill(DuckDBDataChunkWriter chunk) {
    textUsed = 0;
    outgrown.clear();
    NativeVectors.dropValidity(chunk);
    int filled = 0;
    while (filled < chunk.capacity() && textUsed < CHUNK_TEXT_BYTES && !finished) {
      if (batch == null || taken == batch.rows()) {
        batch = cursor.next();
        taken = 0;
      }
      if (batch == null) {
        finished = true;
        break;
      }
      int count = Math.min(batch.rows() - taken, (int) chunk.capacity() - filled);
      for (int column = 0; column < kinds.length; column++) {
        if (filled == 0) {
          vectors[column] = chunk.vector(column);
          data[column] = NativeVectors.data(vectors[column]);
          words[column] = data[column].asLongBuffer();
          validity[column] = null;
        }
        write(column, batch.columns().get(column), taken, filled, count);
      }
      taken += count;
      filled += count;
    }
    return filled;
  }

  @SuppressWarnings("IfChainToSwitch") // A switch on types is several times slower to warm up.
  private void write(int column, Vector vector, int from, int at, int count) {
    if (vector instanceof Vector.Longs longs) {
      writeLongs(column, longs.values(), from, at, count);
      writeNulls(column, longs.nulls(), from, at, count);
    } else if (vector instanceof Vector.Texts texts && !isAllNull(texts.nulls(), from, count)) {
      encodeTexts(texts, from, count);
      words[column].put(2 * at, scratch, 0, 2 * count);
      writeNulls(column, texts.nulls(), from, at, count);
    } else if (vector instanceof Vector.Wides wides) {
      for (int i = 0; i < count; i++) {
        scratch[2 * i] = wides.low()[from + i];
        scratch[2 * i + 1] = wides.high()[from + i];
      }
      words[column].put(2 * at, scratch, 0, 2 * count);
      writeNulls(column, wides.nulls(), from, at, count);
    } else if (vector instanceof Vector.Constant constant && !constant.isNull(0)) {
      repeat(column, constant.value(), at, count);
    } else {
      for (int done = 0; done < count; done += 64) {
        clear(column, count - done >= 64 ? -1 : (1L << (count - done)) - 1, at + done);
      }
    }
  }

  private static boolean isAllNull(long[] nulls, int from, int count) {
    for (int done = 0; done < count; ) {
      int row = from + done;
      int step = Math.min(count - done, 64 - (row & 63));
      if ((~nulls[row >>> 6] >>> row & -1L >>> (64 - step)) != 0) {
        return false;
      }
      done += step;
    }
    return true;
  }

  private void repeat(int column, Vector value, int at, int count) {
    if (value instanceof Vector.Longs longs) {
      Arrays.fill(scratch, 0, count, longs.values()[0]);
      writeLongs(column, scratch, 0, at, count);
      return;
    }
    // Both other kinds leave their two words in the scratch array.
    write(column, value, 0, at, 1);
    for (int i = 2; i < 2 * count; i += 2) {
      scratch[i] = scratch[0];
      scratch[i + 1] = scratch[1];
    }
    words[column].put(2 * at, scratch, 0, 2 * count);
  }

  private void writeLongs(int column, long[] values, int from, int at, int count) {
    if (kinds[column] == Type.Kind.DATE) {
      for (int i = 0; i < count; i++) {
        ints[i] = (int) values[from + i];
      }
      data[column].asIntBuffer().put(at, ints, 0, count);
    } else if (kinds[column] == Type.Kind.BOOLEAN) {
      for (int i = 0; i < count; i++) {
        flags[i] = (byte) (values[from + i] & 1);
      }
      data[column].put(at, flags, 0, count);
    } else {
      words[column].put(at, values, from, count);
    }
  }

  private void encodeTexts(Vector.Texts texts, int from, int count) {
    byte[] bytes = texts.data();
    int[] starts = texts.starts();
    int[] ends = texts.ends();
    long[] entries = scratch;
    for (int i = 0; i < count; i++) {
      int start = starts[from + i];
      int length = ends[from + i] - start;
      long head = Bytes.word(bytes, start) & ((1L << (Math.min(length, 4) << 3)) - 1);
      entries[2 * i] = head << 32 | length;
      if (length <= INLINE) {
        int tailBits = Math.max(length - 4, 0) << 2;
        // In two shifts, since one of 64 bits would shift nothing.
        entries[2 * i + 1] = Bytes.word(bytes, start + 4) & ~(-1L << tailBits << tailBits);
      } else {
        entries[2 * i + 1] = store(bytes, start, length);
      }
    }
  }

  /** Gives the address of a copy. */
  private long store(byte[] bytes, int start, int length) {
    if (length > text.capacity() - textUsed) {
      outgrown.add(text);
      text =
          ByteBuffer.allocateDirect(
              Math.max(length, Math.min(4 * text.capacity(), 2 * CHUNK_TEXT_BYTES)));
      textAddress = NativeVectors.address(text);
      textUsed = 0;
    }
    text.put(textUsed, bytes, start, length);
    textUsed += length;
    return textAddress + textUsed - length;
  }

  private void writeNulls(int column, long[] nulls, int from, int at, int count) {
    for (int done = 0; done < count; ) {
      int row = from + done;
      int step = Math.min(count - done, 64 - (row & 63));
      clear(column, nulls[row >>> 6] >>> row & -1L >>> (64 - step), at + done);
      done += step;
    }
  }

  /** Makes NULL the rows whose bits are set, counted from {@code at}. */
  private void clear(int column, long bits, int at) {
    if (bits != 0) {
      ByteBuffer mask = validity[column];
      if (mask == null) {
        validity[column] = mask = NativeVectors.addValidity(vectors[column]);
      }
      int index = at >>> 6 << 3;
      mask.putLong(index, mask.getLong(index) & ~(bits << at));
      long carried = (at & 63) == 0 ? 0 : bits >>> -at;
      if (carried != 0) {
        mask.putLong(index + 8, mask.getLong(index + 8) & ~carried);
      }
    }
  }

  void close() {
    cursor.close();
  }
}

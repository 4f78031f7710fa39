package dev.sheaf.schema;

import java.math.BigDecimal;

/**
 * One column of a {@link Batch}. In {@code nulls}, bit {@code row % 64} of word {@code row / 64} is
 * set for a NULL.
 */
@SuppressWarnings("ArrayRecordComponent") // Buffers that are lent, never compared.
public sealed interface Vector {
  /** A column that is NULL in every row. */
  Vector MISSING = new Missing();

  boolean isNull(int row);

  /**
   * Booleans as 0 and 1, integers, decimals of up to 18 digits without their scale, doubles as
   * their bits, dates as days since 1970, and times, timestamps and instants as microseconds.
   */
  record Longs(long[] values, long[] nulls) implements Vector {
    @Override
    public boolean isNull(int row) {
      return isSet(nulls, row);
    }
  }

  /** Decimals of up to 38 digits without their scale, as 128-bit two's complement numbers. */
  record Wides(long[] low, long[] high, long[] nulls) implements Vector {
    @Override
    public boolean isNull(int row) {
      return isSet(nulls, row);
    }
  }

  /** Decimals of more than 38 digits. */
  record Decimals(BigDecimal[] values, long[] nulls) implements Vector {
    @Override
    public boolean isNull(int row) {
      return isSet(nulls, row);
    }
  }

  /** UTF-8 text, in an array with {@link Bytes#SLACK}. A NULL has the bounds of an empty text. */
  record Texts(byte[] data, int[] starts, int[] ends, long[] nulls) implements Vector {
    @Override
    public boolean isNull(int row) {
      return isSet(nulls, row);
    }
  }

  /** Row 0 of {@code value}, in every row. */
  record Constant(Vector value) implements Vector {
    @Override
    public boolean isNull(int row) {
      return value.isNull(0);
    }
  }

  /** See {@link #MISSING}. */
  record Missing() implements Vector {
    @Override
    public boolean isNull(int row) {
      return true;
    }
  }

  private static boolean isSet(long[] bits, int row) {
    return (bits[row >>> 6] >>> row & 1) != 0;
  }
}

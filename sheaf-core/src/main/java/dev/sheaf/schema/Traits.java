package dev.sheaf.schema;

/**
 * What a value is, as bits. A column's traits are the union of its values' traits. The numbers are
 * stored in ledgers, so they never change.
 */
public final class Traits {
  /** Only spaces, or {@code ""}. */
  public static final int BLANK = 1;

  /** {@code NA}, {@code NULL} and the like: NULL beside typed values, otherwise text. */
  public static final int NULL_WORD = 1 << 1;

  /** A word that the user named as NULL. */
  public static final int USER_NULL = 1 << 2;

  public static final int BOOLEAN = 1 << 3;
  public static final int NUMBER = 1 << 4;
  public static final int DATE = 1 << 5;
  public static final int TIME = 1 << 6;
  public static final int TIMESTAMP = 1 << 7;
  public static final int INSTANT = 1 << 8;
  public static final int TEXT = 1 << 9;

  /** {@code 007} or {@code +4930123}: a number only when pinned. */
  public static final int CODE = 1 << 10;

  public static final int EXPONENT = 1 << 11;

  /** A whole number beyond 64 bits. */
  public static final int HUGE = 1 << 12;

  /** Has more digits than a double gives back. */
  public static final int BEYOND_DOUBLE = 1 << 13;

  /** Comes from a source that declares doubles. */
  public static final int DOUBLE = 1 << 14;

  /** A number only if the dot is the decimal mark. */
  public static final int POINT = 1 << 15;

  /** A number only if the comma is the decimal mark. */
  public static final int COMMA = 1 << 16;

  /** Like {@code 1.040}: a number with either mark. */
  public static final int EITHER_POINT = 1 << 17;

  /** Like {@code 1,040}: a number with either mark. */
  public static final int EITHER_COMMA = 1 << 18;

  /** Like {@code 10.100.200.123}: a number beside decimal commas, but no proof of them. */
  public static final int ADDRESS = 1 << 19;

  public static final int DAY_FIRST = 1 << 20;
  public static final int MONTH_FIRST = 1 << 21;

  /** Like {@code 03/04/2025}: a date in either order. */
  public static final int EITHER_ORDER = 1 << 22;

  /** Not written the way a database prints an integer or a date. */
  public static final int RESPELLED = 1 << 23;

  /** Comes from a source with types of its own, in which no word stands for NULL. */
  public static final int DECLARED = 1 << 24;

  // Only such a source has these.
  public static final int BINARY = 1 << 25;
  public static final int UUID = 1 << 26;
  public static final int JSON = 1 << 27;

  /** From such a source, but with digits that were learned from its values. */
  public static final int UNSIZED = 1 << 28;

  /** A word that a pinned boolean admits, such as {@code 1}. Only noted where a grammar asks. */
  public static final int FLAG = 1 << 29;

  /** Any other value, in a column where flags are noted. */
  public static final int NOT_FLAG = 1 << 30;

  /** The traits that say which kind of typed value this is. */
  public static final int TYPED =
      BOOLEAN | NUMBER | DATE | TIME | TIMESTAMP | INSTANT | BINARY | UUID | JSON;

  /** The traits of a number whose value depends on the decimal mark. */
  public static final int NEEDS_MARK = EITHER_POINT | EITHER_COMMA | ADDRESS;

  private Traits() {}

  /**
   * One trait that stands for the kind of values: 0 if there are none yet, {@link #TEXT} if they
   * are text or mixed. Dates and timestamps are one kind, {@link #DATE}.
   */
  public static int family(int traits) {
    int typed = traits & TYPED;
    if ((typed & TIMESTAMP) != 0) {
      typed = (typed & ~TIMESTAMP) | DATE;
    }
    return (traits & (TEXT | CODE)) != 0 || Integer.bitCount(typed) > 1 ? TEXT : typed;
  }

  /** True if values with these traits make a typed column. */
  public static boolean isTyped(int traits) {
    return (family(traits) & TYPED) != 0;
  }

  /** True if adding the value would turn a typed column into text. */
  public static boolean breaks(int column, int value) {
    return isTyped(column) && family(column | value) == TEXT;
  }
}

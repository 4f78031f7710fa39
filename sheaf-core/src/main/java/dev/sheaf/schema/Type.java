package dev.sheaf.schema;

import java.io.Serializable;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column's type. Only decimals have a precision and a scale; precision 0 means "to be learned".
 */
public record Type(Kind kind, int precision, int scale) implements Serializable {
  /** {@code EMPTY} is "no value seen yet". It constrains nothing, and is stored as text. */
  public enum Kind {
    EMPTY,
    BOOLEAN,
    INTEGER,
    DECIMAL,
    DOUBLE,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMPTZ,
    TEXT,
    BINARY,
    UUID,
    JSON
  }

  /** The most digits that a decimal can have and still fit one {@code long}. */
  public static final int SHORT_DIGITS = 18;

  /** The most digits that a decimal can have and still fit two. */
  public static final int WIDE_DIGITS = 38;

  public static final Type EMPTY = of(Kind.EMPTY);
  public static final Type BOOLEAN = of(Kind.BOOLEAN);
  public static final Type INTEGER = of(Kind.INTEGER);
  public static final Type DOUBLE = of(Kind.DOUBLE);
  public static final Type DATE = of(Kind.DATE);
  public static final Type TIME = of(Kind.TIME);
  public static final Type TIMESTAMP = of(Kind.TIMESTAMP);
  public static final Type TIMESTAMPTZ = of(Kind.TIMESTAMPTZ);
  public static final Type TEXT = of(Kind.TEXT);
  public static final Type BINARY = of(Kind.BINARY);
  public static final Type UUID = of(Kind.UUID);
  public static final Type JSON = of(Kind.JSON);

  private static final Pattern SIZED =
      Pattern.compile("(?:decimal|numeric) *\\( *(\\d{1,4}) *(?:, *(\\d{1,4}) *)?\\)");

  private static Type of(Kind kind) {
    return new Type(kind, 0, 0);
  }

  public static Type decimal(int precision, int scale) {
    return new Type(Kind.DECIMAL, precision, scale);
  }

  /**
   * Reads what {@link #toString} writes, and the usual SQL names.
   *
   * @throws IllegalArgumentException if the text names no type
   */
  public static Type parse(String text) {
    String name = text.strip().toLowerCase(Locale.ROOT);
    return switch (name) {
      case "empty" -> EMPTY;
      case "boolean", "bool" -> BOOLEAN;
      case "integer", "int", "bigint", "long" -> INTEGER;
      case "decimal", "numeric" -> decimal(0, 0);
      case "double", "float", "double precision" -> DOUBLE;
      case "date" -> DATE;
      case "time" -> TIME;
      case "timestamp", "datetime" -> TIMESTAMP;
      case "timestamptz" -> TIMESTAMPTZ;
      case "text", "string", "varchar" -> TEXT;
      case "binary" -> BINARY;
      case "uuid" -> UUID;
      case "json" -> JSON;
      default -> sized(name);
    };
  }

  public static boolean isName(String text) {
    try {
      return parse(text).kind != Kind.EMPTY;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private static Type sized(String name) {
    Matcher sized = SIZED.matcher(name);
    if (sized.matches()) {
      int precision = Integer.parseInt(sized.group(1));
      int scale = sized.group(2) == null ? 0 : Integer.parseInt(sized.group(2));
      if (precision > 0 && scale <= precision) {
        return decimal(precision, scale);
      }
    }
    throw new IllegalArgumentException(
        "\""
            + name
            + "\" is not a type; the types are boolean, integer, decimal, decimal(P,S), double,"
            + " date, time, timestamp, timestamptz, text, binary, uuid and json");
  }

  public boolean isText() {
    return kind == Kind.TEXT || kind == Kind.EMPTY;
  }

  /** True if a batch holds the values as text. Binary is {@code \x} and hex digits there. */
  public boolean isHeldAsText() {
    return isText() || kind == Kind.BINARY || kind == Kind.UUID || kind == Kind.JSON;
  }

  public boolean isExactNumber() {
    return kind == Kind.INTEGER || kind == Kind.DECIMAL;
  }

  /** True for a date, or a date and time with no offset. */
  public boolean isCalendar() {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP;
  }

  /** True if a value that both types hold is the same value in either. */
  public boolean sharesValuesWith(Type other) {
    return kind == other.kind
        || (isText() && other.isText())
        || (isExactNumber() && other.isExactNumber())
        || (isCalendar() && other.isCalendar());
  }

  /** The name with its article, for messages. */
  public String withArticle() {
    return (kind == Kind.INTEGER ? "an " : "a ") + this;
  }

  @Override
  public String toString() {
    String name = kind.name().toLowerCase(Locale.ROOT);
    return precision == 0 ? name : name + "(" + precision + "," + scale + ")";
  }
}

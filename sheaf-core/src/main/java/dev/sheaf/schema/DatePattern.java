package dev.sheaf.schema;

import java.time.DateTimeException;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

/** A user's date pattern, in Java's letters ({@code dd.MM.yy}) or strftime's ({@code %d.%m.%y}). */
public final class DatePattern {
  private final DateTimeFormatter formatter;
  private final boolean shortYear;

  /**
   * Compiles a pattern.
   *
   * @throws IllegalArgumentException if it is not one
   */
  public DatePattern(String text) {
    String pattern = text.contains("%") ? fromStrftime(text) : text;
    // Outside Java, YYYY and DD mean the year and the day of the month.
    pattern = pattern.replace("YYYY", "yyyy").replace("YY", "yy");
    pattern = pattern.contains("DDD") ? pattern : pattern.replace("DD", "dd");
    String letters = pattern.replaceAll("'[^']*'", "").replace('u', 'y');
    shortYear = letters.contains("yy") && !letters.contains("yyy");
    DateTimeFormatterBuilder builder =
        new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
    if (letters.contains("y")) {
      builder.parseDefaulting(ChronoField.ERA, 1);
      if (letters.contains("M") && !letters.contains("d")) {
        builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
      }
    }
    formatter = builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
  }

  /** Reads a value into {@code date} and gives its traits, or 0 if the pattern does not match. */
  int parse(String text, DateText date) {
    try {
      TemporalAccessor value = formatter.parse(text);
      boolean lastCentury =
          shortYear && value.get(ChronoField.YEAR) > 2000 + DateText.LAST_SHORT_YEAR;
      return date.set(value, lastCentury ? -100 : 0);
    } catch (DateTimeException e) {
      return 0;
    }
  }

  private static String fromStrftime(String text) {
    StringBuilder pattern = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '%' && i + 1 < text.length()) {
        boolean joined = text.startsWith("%", i + 2) || (i >= 2 && text.charAt(i - 2) == '%');
        pattern.append(field(text.charAt(++i), joined ? 2 : 1));
      } else if (c == '\'') {
        pattern.append("''");
      } else if (Character.isLetter(c) || "[]{}#".indexOf(c) >= 0) {
        // Two quoted letters in a row would read as one quotation with an apostrophe in it.
        boolean open = i > 0 && pattern.charAt(pattern.length() - 1) == '\'';
        pattern.setLength(pattern.length() - (open ? 1 : 0));
        pattern.append(open ? "" : "'").append(c).append('\'');
      } else {
        pattern.append(c);
      }
    }
    return pattern.toString();
  }

  private static String field(char code, int width) {
    return switch (code) {
      case 'Y' -> "yyyy";
      case 'y' -> "yy";
      case 'm' -> "M".repeat(width);
      case 'd', 'e' -> "d".repeat(width);
      case 'j' -> "DDD";
      case 'b' -> "MMM";
      case 'B' -> "MMMM";
      case 'a' -> "EEE";
      case 'A' -> "EEEE";
      case 'H' -> "H".repeat(width);
      case 'I' -> "h".repeat(width);
      case 'M' -> "mm";
      case 'S' -> "ss";
      case 'f' -> "[SSSSSS][SSS]";
      case 'p' -> "a";
      case 'z' -> "[XXX][XX]";
      case 'F' -> "yyyy-MM-dd";
      case 'T' -> "HH:mm:ss";
      default -> throw new IllegalArgumentException("%" + code + " is not a date field");
    };
  }
}

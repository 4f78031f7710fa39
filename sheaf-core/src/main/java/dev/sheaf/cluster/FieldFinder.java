package dev.sheaf.cluster;

import dev.sheaf.schema.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A shortcut for the usual expression, which only counts off delimited fields, such as {@code
 * ^(.*?)\|.*?\|([^;]*);.*$}. Each field of such a regex ends at the first delimiter after it,
 * because whatever follows the last can match anything. Safe to share between threads.
 */
final class FieldFinder implements KeyFinder {
  /** An ASCII character that stands for itself. */
  private static final String LITERAL = "\\\\t|\\\\\\p{Punct}|[\\w \\t,;:/#=@!%~'\"<>-]";

  private static final String IN_CLASS = "\\\\t|\\\\\\p{Punct}|[\\w \\t,;:/#=@!%~'\"<>|.]";

  private static final Pattern FIELD =
      Pattern.compile(
          "\\G(\\(?)(?:\\.\\*\\?|\\[\\^("
              + IN_CLASS
              + ")]\\*\\??)(\\)?)("
              + LITERAL
              + ")(?![*+?{])");

  /** A last field that need not end in its delimiter, and then anything. */
  private static final Pattern TAIL =
      Pattern.compile("(?:\\(\\[\\^(" + IN_CLASS + ")]\\*\\))?(?:\\.\\*\\$?)?|(\\(\\.\\*\\))\\$?");

  /** Stands for the end of the line as a delimiter. */
  private static final byte NONE = (byte) 0xFF;

  private final byte[] delimiters;

  /** How many fields must end in their delimiter. */
  private final int closed;

  /** The field of each key. */
  private final int[] keyFields;

  private FieldFinder(byte[] delimiters, int closed, int[] keyFields) {
    this.delimiters = delimiters;
    this.closed = closed;
    this.keyFields = keyFields;
  }

  /** The expression and its group numbers must be valid. */
  static Optional<FieldFinder> of(String expression, List<Integer> groups) {
    if (!expression.startsWith("^") || groups.contains(0)) {
      return Optional.empty();
    }
    List<Byte> delimiters = new ArrayList<>();
    List<Integer> groupFields = new ArrayList<>();
    String rest = expression.substring(1);
    Matcher field = FIELD.matcher(rest);
    int end = 0;
    while (field.find()
        && field.group(1).length() == field.group(3).length()
        && (field.group(2) == null || character(field.group(2)) == character(field.group(4)))) {
      if (!field.group(1).isEmpty()) {
        groupFields.add(delimiters.size());
      }
      delimiters.add(character(field.group(4)));
      end = field.end();
    }
    Matcher tail = TAIL.matcher(rest.substring(end));
    if (!tail.matches()) {
      return Optional.empty();
    }
    int closed = delimiters.size();
    if (tail.group(1) != null || tail.group(2) != null) {
      groupFields.add(closed);
      delimiters.add(tail.group(1) != null ? character(tail.group(1)) : NONE);
    }
    byte[] bytes = new byte[delimiters.size()];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = delimiters.get(i);
    }
    return Optional.of(
        new FieldFinder(
            bytes,
            closed,
            groups.stream().mapToInt(group -> groupFields.get(group - 1)).toArray()));
  }

  private static byte character(String written) {
    return (byte) (written.equals("\\t") ? '\t' : written.charAt(written.length() - 1));
  }

  @Override
  public boolean find(byte[] data, int from, int to, int[] bounds, int at) {
    int start = from;
    for (int field = 0; field < delimiters.length; field++) {
      int end = Bytes.indexOf(data, start, to, delimiters[field]);
      if (end == to && field < closed) {
        return false;
      }
      for (int key = 0; key < keyFields.length; key++) {
        if (keyFields[key] == field) {
          bounds[at + 2 * key] = start;
          bounds[at + 2 * key + 1] = end;
        }
      }
      start = end + 1;
    }
    return true;
  }
}

package dev.sheaf.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.SheafException;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Searches with any regex. Belongs to one thread. It is its own text, to count the regex's steps.
 */
final class RegexFinder implements KeyFinder, CharSequence {
  private static final long MOST_STEPS = 100_000_000;

  private final Matcher matcher;
  private final int[] groups;
  private char[] text = new char[256];
  private int length;
  private long stepsLeft;

  private RegexFinder(Pattern pattern, int[] groups) {
    this.groups = groups;
    matcher = pattern.matcher("");
  }

  /** Checks the expression and its groups, and gives a maker of finders. */
  static Supplier<KeyFinder> compile(String expression, List<Integer> groups) {
    Pattern pattern;
    try {
      // A line has no line end in it, whatever else Unicode counts as one.
      pattern = Pattern.compile(expression, Pattern.UNIX_LINES | Pattern.DOTALL);
    } catch (PatternSyntaxException e) {
      throw SheafException.usage(
          "expression "
              + expression
              + ": "
              + e.getDescription()
              + " near character "
              + (e.getIndex() + 1),
          "in a properties file, write each backslash twice");
    }
    int count = pattern.matcher("").groupCount();
    for (int i = 0; i < groups.size(); i++) {
      if (groups.get(i) > count) {
        throw SheafException.usage(
            (i == 0 ? "groupnumber" : "additional_groups")
                + ": the expression has no group "
                + groups.get(i)
                + ", only "
                + count,
            "put brackets around each part of the line to sort by");
      }
    }
    int[] numbers = groups.stream().mapToInt(Integer::intValue).toArray();
    return () -> new RegexFinder(pattern, numbers);
  }

  @Override
  public boolean find(byte[] data, int from, int to, int[] bounds, int at) {
    boolean ascii = load(data, from, to);
    stepsLeft = MOST_STEPS + 100L * length;
    try {
      if (!matcher.reset(this).find() || matcher.start(groups[0]) < 0) {
        return false;
      }
    } catch (StackOverflowError e) {
      throw new Runaway();
    }
    for (int i = 0; i < groups.length; i++) {
      int start = matcher.start(groups[i]);
      int end = matcher.end(groups[i]);
      bounds[at + 2 * i] = start < 0 ? -1 : from + (ascii ? start : bytesBefore(start));
      bounds[at + 2 * i + 1] = start < 0 ? -1 : from + (ascii ? end : bytesBefore(end));
    }
    return true;
  }

  private boolean load(byte[] data, int from, int to) {
    length = to - from;
    if (text.length < length) {
      text = new char[length];
    }
    int all = 0;
    for (int i = 0; i < length; i++) {
      all |= data[from + i];
      text[i] = (char) data[from + i];
    }
    if (all < 0) {
      String decoded = new String(data, from, length, UTF_8);
      length = decoded.length();
      decoded.getChars(0, length, text, 0);
    }
    return all >= 0;
  }

  private int bytesBefore(int index) {
    int bytes = 0;
    for (int i = 0; i < index; i++) {
      // A pair of surrogates counts at its first half, so that no key ends within a character.
      char c = text[i];
      bytes +=
          c < 0x80
              ? 1
              : c < 0x800
                  ? 2
                  : Character.isHighSurrogate(c) ? 4 : Character.isLowSurrogate(c) ? 0 : 3;
    }
    return bytes;
  }

  @Override
  public char charAt(int index) {
    if (--stepsLeft < 0) {
      throw new Runaway();
    }
    return text[index];
  }

  @Override
  public int length() {
    return length;
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return new String(text, start, end - start);
  }

  @Override
  public String toString() {
    return new String(text, 0, length);
  }
}

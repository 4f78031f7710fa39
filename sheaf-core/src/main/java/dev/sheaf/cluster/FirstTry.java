package dev.sheaf.cluster;

import dev.sheaf.schema.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A shortcut for expressions with no alternatives, such as {@code ^(.*?)\|[^;]*;(\d+)}. It follows
 * on the bytes the one path that a regex engine would try first: from the start of the line, each
 * greedy run as long as it can be, each lazy one up to the character after it. If that path
 * matches, it is the engine's answer too. If not, the engine must be asked. Safe to share between
 * threads.
 */
final class FirstTry {
  private static final Pattern TOKEN =
      Pattern.compile(
          """
          \\G(?: (?<open>\\((?!\\?)) | (?<close>\\)) | (?<end>\\$)
          | (?: (?<literal> \\\\t | \\\\\\p{Punct} | [\\x00-\\x7F&&[^\\\\\\[\\](){}*+?|^$.]] )
              | (?<set> \\. | \\\\[dwsDWS]
                      | \\[\\^? (?: [\\x00-\\x7F&&[^\\\\\\[\\]\\x26]] | \\\\[dwst\\p{Punct}] )+ ] ) )
            (?: (?<repeat> [*+?] | \\{\\d{1,6}(?:,\\d{0,6})?} ) (?<lazy>\\?)? )? )
          """,
          Pattern.COMMENTS);

  /** A byte that UTF-8 text never holds. */
  private static final byte NONE = (byte) 0xFF;

  /**
   * A run of bytes, or the edge of a group.
   *
   * @param member which bytes the run may hold; empty for an edge
   * @param stop if the run holds all bytes but at most one, that one; otherwise 0
   * @param slots for an edge, where its position goes among the bounds
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Step(boolean[] member, byte stop, int least, int most, int[] slots) {}

  private final Step[] steps;
  private final boolean toEnd;

  private FirstTry(List<Step> steps, boolean toEnd) {
    this.steps = steps.toArray(Step[]::new);
    this.toEnd = toEnd;
  }

  /** The expression and its group numbers must be valid. */
  static Optional<FirstTry> of(String expression, List<Integer> groups) {
    String rest = expression.startsWith("^") ? expression.substring(1) : expression;
    List<Step> steps = new ArrayList<>(List.of(edge(groups, 0, 0)));
    Deque<Integer> open = new ArrayDeque<>();
    Matcher token = TOKEN.matcher(rest);
    int opened = 0;
    int end = 0;
    while (token.find() && token.group("end") == null) {
      end = token.end();
      if (token.group("open") != null) {
        open.push(++opened);
        steps.add(edge(groups, opened, 0));
      } else if (token.group("close") != null) {
        steps.add(edge(groups, open.pop(), 1));
      } else {
        byte until = token.group("lazy") == null ? NONE : literalAt(rest, end);
        if (token.group("lazy") != null && until == NONE) {
          return Optional.empty();
        }
        steps.add(run(token, until));
      }
    }
    steps.add(edge(groups, 0, 1));
    steps.removeIf(step -> step.member.length == 0 && step.slots.length == 0);
    boolean toEnd = rest.substring(end).equals("$");
    return toEnd || end == rest.length()
        ? Optional.of(new FirstTry(steps, toEnd))
        : Optional.empty();
  }

  private static Step edge(List<Integer> groups, int group, int side) {
    int[] slots =
        IntStream.range(0, groups.size())
            .filter(key -> groups.get(key) == group)
            .map(key -> 2 * key + side)
            .toArray();
    return new Step(new boolean[0], NONE, 0, 0, slots);
  }

  /** The next character that the expression asks for, if it asks for just that one. */
  private static byte literalAt(String expression, int from) {
    Matcher token = TOKEN.matcher(expression.substring(from));
    while (token.find() && token.group("end") == null) {
      String literal = token.group("literal");
      if (literal != null || token.group("set") != null) {
        return literal == null || token.group("repeat") != null
            ? NONE
            : (byte) (literal.equals("\\t") ? '\t' : literal.charAt(literal.length() - 1));
      }
    }
    return NONE;
  }

  /** A lazy run is a greedy one that may not hold the character after it. */
  private static Step run(Matcher token, byte until) {
    String atom = token.group("set") != null ? token.group("set") : token.group("literal");
    String repeat = token.group("repeat") == null ? "{1}" : token.group("repeat");
    String[] bounds =
        (repeat.equals("*")
                ? "0,"
                : repeat.equals("+")
                    ? "1,"
                    : repeat.equals("?") ? "0,1" : repeat.replaceAll("[{}]", ""))
            .split(",", -1);
    int most =
        bounds[bounds.length - 1].isEmpty()
            ? Integer.MAX_VALUE
            : Integer.parseInt(bounds[bounds.length - 1]);
    Pattern pattern = Pattern.compile(atom, Pattern.DOTALL);
    boolean[] member = new boolean[256];
    List<Integer> outside = new ArrayList<>();
    for (int b = 0; b < 256; b++) {
      // These sets hold either every character beyond ASCII or none.
      member[b] = b != until && pattern.matcher(String.valueOf((char) Math.min(b, 0xE9))).matches();
      if (!member[b]) {
        outside.add(b);
      }
    }
    byte stop = outside.isEmpty() ? NONE : outside.size() == 1 ? outside.getFirst().byteValue() : 0;
    return new Step(member, stop, Integer.parseInt(bounds[0]), most, new int[0]);
  }

  /** This shortcut, with the engine behind it. */
  KeyFinder orElse(KeyFinder engine) {
    return (data, from, to, bounds, at) ->
        find(data, from, to, bounds, at) || engine.find(data, from, to, bounds, at);
  }

  /** Like {@link KeyFinder#find}, but false only means that the first path did not match. */
  boolean find(byte[] data, int from, int to, int[] bounds, int at) {
    int position = from;
    for (Step step : steps) {
      if (step.member.length == 0) {
        for (int slot : step.slots) {
          bounds[at + slot] = position;
        }
      } else {
        position =
            step.most == Integer.MAX_VALUE && step.least <= 1
                ? openRun(step, data, position, to)
                : countedRun(step, data, position, to);
        if (position < 0) {
          return false;
        }
      }
    }
    return !toEnd || position == to;
  }

  /** Gives the run's end, or -1. */
  private static int openRun(Step step, byte[] data, int from, int to) {
    int end =
        step.stop == NONE ? to : step.stop != 0 ? Bytes.indexOf(data, from, to, step.stop) : from;
    while (step.stop == 0 && end < to && step.member[data[end] & 0xFF]) {
      end++;
    }
    return end - from >= step.least ? end : -1;
  }

  /** Counts are of characters, so one beyond ASCII is left to the engine. */
  private static int countedRun(Step step, byte[] data, int from, int to) {
    int end = from;
    for (; end < to && end - from < step.most && step.member[data[end] & 0xFF]; end++) {
      if (data[end] < 0) {
        return -1;
      }
    }
    return end - from >= step.least ? end : -1;
  }
}

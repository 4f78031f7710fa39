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
   * A run of bytes.
   *
   * @param member which bytes it may hold
   * @param stop if it holds all bytes but at most one, that one; otherwise 0
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Span(boolean[] member, byte stop, int least, int most) {}

  /**
   * A span, and the one byte that must follow it, or {@link #NONE}. The slots say where the span's
   * start and end go among the bounds, or are -1.
   */
  private record Step(Span span, byte then, int startSlot, int endSlot) {}

  private final List<Step> found = new ArrayList<>();
  private Step[] steps = {};
  private boolean toEnd;

  /** Pairs of slots, of which the second gets what the first has. */
  private int[] copies = {};

  /** The slots of the group edges that have been read since the last span. */
  private final List<Integer> edges = new ArrayList<>();

  private FirstTry() {}

  /** The expression and its group numbers must be valid. */
  static Optional<FirstTry> of(String expression, List<Integer> groups) {
    FirstTry shortcut = new FirstTry();
    return shortcut.read(expression.startsWith("^") ? expression.substring(1) : expression, groups)
        ? Optional.of(shortcut)
        : Optional.empty();
  }

  private boolean read(String expression, List<Integer> groups) {
    Deque<Integer> open = new ArrayDeque<>();
    Matcher token = TOKEN.matcher(expression);
    int opened = 0;
    int end = 0;
    addEdge(groups, 0, 0);
    while (token.find() && token.group("end") == null) {
      end = token.end();
      if (token.group("open") != null) {
        open.push(++opened);
        addEdge(groups, opened, 0);
      } else if (token.group("close") != null) {
        addEdge(groups, open.pop(), 1);
      } else {
        byte until = token.group("lazy") == null ? NONE : literalAt(expression, end);
        if (token.group("lazy") != null && until == NONE) {
          return false;
        }
        addSpan(span(token, until), literal(token));
      }
    }
    addEdge(groups, 0, 1);
    if (!edges.isEmpty()) {
      addSpan(new Span(new boolean[256], (byte) 0, 0, 0), NONE);
    }
    steps = found.toArray(Step[]::new);
    toEnd = expression.substring(end).equals("$");
    return toEnd || end == expression.length();
  }

  private void addEdge(List<Integer> groups, int group, int side) {
    for (int key = 0; key < groups.size(); key++) {
      if (groups.get(key) == group) {
        edges.add(2 * key + side);
      }
    }
  }

  /** A span that is one literal byte joins the step before it, if it can. */
  private void addSpan(Span span, byte literal) {
    int slot = edges.isEmpty() ? -1 : edges.removeFirst();
    for (int other : edges) {
      copies = IntStream.concat(IntStream.of(copies), IntStream.of(slot, other)).toArray();
    }
    edges.clear();
    if (literal != NONE && !found.isEmpty() && found.getLast().then == NONE) {
      Step last = found.removeLast();
      found.add(new Step(last.span, literal, last.startSlot, slot));
    } else {
      found.add(new Step(span, NONE, slot, -1));
    }
  }

  /** The next character that the expression asks for, if it asks for just that one. */
  private static byte literalAt(String expression, int from) {
    Matcher token = TOKEN.matcher(expression.substring(from));
    while (token.find() && token.group("end") == null) {
      if (token.group("literal") != null || token.group("set") != null) {
        return literal(token);
      }
    }
    return NONE;
  }

  private static byte literal(Matcher token) {
    String literal = token.group("literal");
    return literal == null || token.group("repeat") != null
        ? NONE
        : (byte) (literal.equals("\\t") ? '\t' : literal.charAt(literal.length() - 1));
  }

  /** A lazy run is a greedy one that may not hold the character after it. */
  private static Span span(Matcher token, byte until) {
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
    return new Span(member, stop, Integer.parseInt(bounds[0]), most);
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
      if (step.startSlot >= 0) {
        bounds[at + step.startSlot] = position;
      }
      Span span = step.span;
      position =
          span.most == Integer.MAX_VALUE && span.least <= 1
              ? openRun(span, data, position, to)
              : countedRun(span, data, position, to);
      if (position < 0) {
        return false;
      } else if (step.endSlot >= 0) {
        bounds[at + step.endSlot] = position;
      }
      if (step.then != NONE && (position == to || data[position++] != step.then)) {
        return false;
      }
    }
    for (int i = 0; i < copies.length; i += 2) {
      bounds[at + copies[i + 1]] = bounds[at + copies[i]];
    }
    return !toEnd || position == to;
  }

  /** Gives the run's end, or -1. */
  private static int openRun(Span span, byte[] data, int from, int to) {
    int end =
        span.stop == NONE ? to : span.stop != 0 ? Bytes.indexOf(data, from, to, span.stop) : from;
    while (span.stop == 0 && end < to && span.member[data[end] & 0xFF]) {
      end++;
    }
    return end - from >= span.least ? end : -1;
  }

  /** Counts are of characters, so one beyond ASCII is left to the engine. */
  private static int countedRun(Span span, byte[] data, int from, int to) {
    int end = from;
    for (; end < to && end - from < span.most && span.member[data[end] & 0xFF]; end++) {
      if (data[end] < 0) {
        return -1;
      }
    }
    return end - from >= span.least ? end : -1;
  }
}

package dev.sheaf.cluster;

import dev.sheaf.SheafException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The user's statement, cut into its outermost clauses. Only the database judges the SQL itself.
 */
final class Query {
  /** A column of a {@link Chunk} to sort by. */
  record Term(int column, boolean descending) {}

  /** The hidden column that holds each line's place in the input. */
  static final String PLACE = "_sheaf_place";

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?is)--[^\\n]*+|/\\*.*?\\*/|'[^']*+'|\"[^\"]*+\"|(?:group|order)\\s++by\\b|\\w++|\\S");

  private static final List<String> KEYWORDS =
      List.of(
          "select",
          "from",
          "where",
          "group by",
          "having",
          "window",
          "qualify",
          "order by",
          "limit",
          "offset");

  private final String text;

  /** Each clause's items, by keyword. */
  private final Map<String, List<String>> clauses = new LinkedHashMap<>();

  /** False if a keyword comes twice, as in a UNION. */
  private boolean simple = true;

  Query(String statement) {
    StringBuilder whole = new StringBuilder();
    List<String> items = new ArrayList<>(List.of(""));
    clauses.put("", items);
    int depth = 0;
    int last = 0;
    boolean ended = false;
    for (Matcher token = TOKEN.matcher(statement); token.find(); last = token.end()) {
      String word = token.group().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
      boolean comment = word.startsWith("--") || word.startsWith("/*");
      String written = statement.substring(last, token.start()) + (comment ? " " : token.group());
      depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
      if (!comment && (depth < 0 || (ended && !word.equals(";")))) {
        throw SheafException.usage(
            "stmt: must be one SELECT statement", "check its brackets and semicolons");
      }
      ended |= word.equals(";");
      whole.append(ended ? "" : written);
      if (depth == 0
          && KEYWORDS.contains(word)
          && !items.getLast().toLowerCase(Locale.ROOT).matches("(?s).* is (not )?distinct")) {
        items = new ArrayList<>(List.of(""));
        simple &= clauses.put(word, items) == null;
      } else if (depth == 0 && word.equals(",")) {
        items.add("");
      } else if (!ended) {
        items.add(items.removeLast() + written);
      }
    }
    text = whole.toString();
  }

  /** The statement without comments or a closing semicolon. */
  String text() {
    return text;
  }

  private List<String> items(String keyword) {
    return clauses.getOrDefault(keyword, List.of()).stream().map(String::strip).toList();
  }

  private static String fold(String item) {
    return item.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
  }

  /** The order, if the statement does nothing but sort or group all lines by plain columns. */
  Optional<List<Term>> plainOrder(List<String> keyColumns) {
    List<String> columns = new ArrayList<>(keyColumns);
    columns.addFirst("value");
    List<String> selected = items("select").stream().map(Query::fold).toList();
    boolean plain =
        simple
            && items("").equals(List.of(""))
            && List.of("", "select", "from", "group by", "order by").containsAll(clauses.keySet())
            && List.copyOf(clauses.keySet())
                .equals(
                    clauses.keySet().stream()
                        .sorted((a, b) -> KEYWORDS.indexOf(a) - KEYWORDS.indexOf(b))
                        .toList())
            && selected.containsAll(List.of("name", "value"))
            && columns.containsAll(selected)
            && fold(String.join(",", items("from"))).equals("data")
            && items("group by").stream().map(Query::fold).allMatch(keyColumns::contains);
    List<Term> terms = new ArrayList<>();
    for (String item : groupedOrder()) {
      String name = column(item);
      plain &= columns.contains(name);
      terms.add(new Term(columns.indexOf(name), fold(item).endsWith(" desc")));
    }
    return plain ? Optional.of(terms) : Optional.empty();
  }

  private static String column(String orderItem) {
    return fold(orderItem).replaceFirst(" (asc|desc)$", "");
  }

  /**
   * An order that keeps each group together: its leading terms over the group, the group, the rest.
   */
  private List<String> groupedOrder() {
    List<String> group = items("group by");
    List<String> order = new ArrayList<>(items("order by"));
    List<String> folded = group.stream().map(Query::fold).toList();
    int leading = 0;
    while (leading < order.size() && mentionsOnly(order.get(leading), folded)) {
      leading++;
    }
    order.addAll(leading, group);
    return order;
  }

  private static boolean mentionsOnly(String orderItem, List<String> group) {
    List<String> named =
        Pattern.compile("\\b(name|value|field\\d+)\\b")
            .matcher(fold(orderItem))
            .results()
            .map(found -> found.group())
            .toList();
    return group.contains(column(orderItem)) || (!named.isEmpty() && group.containsAll(named));
  }

  /**
   * Statements that mean what this one does, the best first. The first that the database accepts is
   * run: with ties broken by the input's order; with a GROUP BY that only brings lines together, as
   * users write it with a bare {@code value}; or just as it is.
   */
  List<String> candidates() {
    if (!simple) {
      return List.of(text);
    }
    List<String> order = items("order by");
    if (!clauses.containsKey("group by")) {
      return List.of(with(Map.of("order by", plus(order, PLACE))), text);
    }
    String group = String.join(", ", items("group by"));
    List<String> where = items("where");
    if (clauses.containsKey("having")) {
      String kept =
          "(%1$s) IN (SELECT %1$s%2$s)"
              .formatted(group, clauses(clauses, List.of("from", "where", "group by", "having")));
      where = List.of(where.isEmpty() ? kept : "(" + String.join(", ", where) + ") AND " + kept);
    }
    return List.of(
        with(
            Map.of(
                "order by",
                plus(order.isEmpty() ? items("group by") : order, "min(" + PLACE + ")"))),
        with(
            Map.of(
                "where",
                where,
                "group by",
                List.of(),
                "having",
                List.of(),
                "order by",
                plus(groupedOrder(), PLACE))),
        text);
  }

  private static List<String> plus(List<String> items, String last) {
    List<String> all = new ArrayList<>(items);
    all.add(last);
    return all;
  }

  private String with(Map<String, List<String>> replaced) {
    Map<String, List<String>> all = new LinkedHashMap<>(clauses);
    all.putAll(replaced);
    return String.join(", ", items("")) + clauses(all, KEYWORDS);
  }

  private static String clauses(Map<String, List<String>> all, List<String> keywords) {
    StringBuilder sql = new StringBuilder();
    for (String keyword : keywords) {
      List<String> items = all.getOrDefault(keyword, List.of());
      sql.append(items.isEmpty() ? "" : " " + keyword + " " + String.join(", ", items));
    }
    return sql.toString();
  }
}

package dev.sheaf.format.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.schema.Bytes;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The words with which people mark totals, notes and units. */
final class Labels {
  private static final List<String> TOTALS =
      List.of(
          "total",
          "totals",
          "subtotal",
          "subtotals",
          "sum",
          "summe",
          "gesamt",
          "gesamtsumme",
          "gesamtergebnis",
          "zwischensumme",
          "insgesamt",
          "totale",
          "totales",
          "totaux",
          "totaal",
          "totalt",
          "summa",
          "suma",
          "soma",
          "somme",
          "razem",
          "celkem",
          "toplam",
          "yhteensä",
          "итого",
          "Итого",
          "ИТОГО",
          "всего",
          "Всего",
          "合計",
          "合计",
          "総計",
          "总计",
          "小計",
          "小计",
          "합계");

  /** Which pairs of bytes a word for "total" can start and end with, in any case. */
  private static final boolean[] STARTS = new boolean[1 << 12];

  private static final boolean[] ENDS = new boolean[1 << 12];

  static {
    for (String word : TOTALS) {
      byte[] bytes = Bytes.padded(word.getBytes(UTF_8));
      STARTS[triple(bytes, 0)] = true;
      ENDS[triple(bytes, bytes.length - Bytes.SLACK - 3)] = true;
    }
  }

  private Labels() {}

  private static int triple(byte[] data, int at) {
    return (((int) Bytes.word(data, at) & 0xDFDFDF) * 0x9E3779B1) >>> 20;
  }

  /** True if the first or last word says "total". Cheap enough to ask of every row. */
  static boolean isTotal(byte[] data, int start, int end) {
    int from = start;
    int to = end;
    while (from < to && isDecoration(data[from])) {
      from++;
    }
    while (from < to && isDecoration(data[to - 1])) {
      to--;
    }
    if (to - from < 3
        || to - from > 80
        || !(STARTS[triple(data, from)] || ENDS[triple(data, to - 3)])) {
      return false;
    }
    String text = Bytes.string(data, from, to).toLowerCase(Locale.ROOT);
    int firstEnd = 0;
    while (firstEnd < text.length() && Character.isLetter(text.charAt(firstEnd))) {
      firstEnd++;
    }
    int lastStart = text.length();
    while (lastStart > 0 && Character.isLetter(text.charAt(lastStart - 1))) {
      lastStart--;
    }
    return TOTALS.contains(text.substring(0, firstEnd))
        || TOTALS.contains(text.substring(lastStart));
  }

  private static boolean isDecoration(byte b) {
    return b == ' ' || b == ':' || b == '*';
  }

  /** True for a comment, a code fence or a rule. */
  static boolean isComment(String text) {
    return Patterns.COMMENT.matcher(text).lookingAt() || isRule(text);
  }

  /** True for a line drawn with dashes or the like, as in {@code +----+---+}. */
  static boolean isRule(String text) {
    return Patterns.RULE.matcher(text).matches();
  }

  /** True for text of so many words that it is no name or label. */
  static boolean isSentence(String text) {
    return text.strip().split("\\s+", 8).length >= (text.stripTrailing().endsWith(".") ? 5 : 8);
  }

  /** True for what people write in place of a value: "unknown", "..", "&lt;0.5". */
  static boolean isStandIn(String text) {
    return Patterns.STAND_IN.matcher(text.strip()).matches();
  }

  /** True for what some formats put under every name: a tag, or a width and type like 15s. */
  static boolean isColumnTag(String text) {
    return Patterns.COLUMN_TAG.matcher(text.strip()).matches();
  }

  /** True for a unit that reads like a number, such as £000. */
  static boolean isThousands(String text) {
    return Patterns.THOUSANDS.matcher(text.strip()).matches();
  }

  /** True for the first half of a detail such as "Station: A701". */
  static boolean isCaption(String text) {
    return text.stripTrailing().endsWith(":");
  }

  /** True for the lines that programs put below a table. */
  static boolean isFootnote(String text) {
    return isCaption(text) || Patterns.FOOTNOTE.matcher(text).lookingAt();
  }

  /** True for a unit of measure, the name of a type, or the rule under a header. */
  static boolean isUnit(String text) {
    String unit = text.strip();
    return Patterns.UNITS.contains(unit.toLowerCase(Locale.ROOT))
        || Patterns.UNIT.matcher(unit).matches();
  }

  /** Loaded only when a file is not plain. */
  private static final class Patterns {
    static final Pattern COMMENT = Pattern.compile("\\s*(#|//|```|-- |[-=_*~]{3,}\\s*$|\\x1A$)");

    static final Pattern RULE = Pattern.compile("[+|: ]*+[-=]{3}[-=+|: ]*+");

    static final Pattern STAND_IN =
        Pattern.compile(
            "(?i)[<>≤≥~].*|[.?*:]+|unknown|missing|pending|withheld|suppressed|redacted|error|nil"
                + "|tb[acd]|n\\.?[ad]\\.?|no data|not \\w+|#[a-z/0]+[!?]");

    static final Pattern COLUMN_TAG = Pattern.compile("#[a-z][\\w +]*|\\d{1,3}[sdn]");

    static final Pattern THOUSANDS = Pattern.compile("\\p{Sc} ?['’,]?000s?|['’]000s?");

    static final Pattern FOOTNOTE =
        Pattern.compile(
            "(?i)\\s*(\\(?\\d+ (rows?|records?)\\b|©|\\*+"
                + " ?\\w|(sources?|notes?|quelle|fonte|fuente)"
                + " ?:|(generated|exported|printed|created|downloaded) ?(:|on |by |at |from"
                + " |\\d)|copyright |end of |page \\d|(total|number of) (rows|records)|(row|record)"
                + " count|[\\[<*]+(end|eof)\\b|\\(c\\) )");

    static final Pattern UNIT =
        Pattern.compile(
            "(?i)[(\\[].{1,24}[)\\]]|(in )?[\\p{Sc}%‰°µμ#].{0,7}|\\S{1,6}[\\p{Sc}%²³]"
                + "|(?!n/a)[\\p{L}]{1,4}[23]?/[\\p{L}]{1,4}\\^?[23]?|:?[-=]{2,}:?"
                + "|[ymdhs]{2,4}([-/.: ][ymdhs]{2,4})+|in (eur|usd|gbp|thousands|millions)");

    static final Set<String> UNITS =
        Set.of(
            ("mg g kg t lb lbs oz mm cm m km in ft mi m2 m3 ha ml l gal ms s sec min h hr hrs hours"
                 + " days years yr hz khz mhz pa hpa kpa mb mbar bar psi v mv kv a ma w kw mw wh"
                 + " kwh mwh j kj kcal n nm k c f deg degc degf degrees rad rpm mph kph kn db ppm"
                 + " ppb pct percent pcs units unit count qty each eur usd gbp chf jpy cny inr brl"
                 + " cad aud utc kb gb string text int integer float double decimal number numeric"
                 + " date time datetime timestamp bool boolean avg max smp tot std")
                .split(" "));
  }
}

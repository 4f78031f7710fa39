package dev.sheaf.schema;

import java.util.HexFormat;

/**
 * Moves over JSON in a byte array, and checks its syntax but not its UTF-8. Readers set and use the
 * fields directly, so it belongs to one thread. Arrays need {@link Bytes#SLACK}.
 */
public final class JsonScanner {
  /** Text that cannot be read. The scanner stands where that showed. */
  public static final class Malformed extends Exception {
    private static final long serialVersionUID = 1;

    public Malformed(String reason) {
      super(reason, null, false, false);
    }

    public String reason() {
      return String.valueOf(getMessage());
    }
  }

  public static final String TOO_DEEP =
      "the JSON is nested deeper than the limit of " + Limits.MAX_JSON_DEPTH;
  public static final String HALF_CHARACTER =
      "a \\u escape is half of a surrogate pair, and so is no character";

  private static final int LONGEST_TOKEN = 16;

  public byte[] data = {};
  public int at;
  public int limit;

  /** Counts the line feeds passed. */
  public long line;

  /** True if the text may go on past the limit, so that a number there is unfinished. */
  public boolean partial;

  /** Whether to refuse an escape that UTF-8 has no bytes for. */
  public boolean wholeCharacters;

  /** Whether to take NaN and Infinity, which Python writes. */
  public boolean anyDouble = true;

  /** Whether a line feed ends the text, and becomes the limit when it is met. */
  public boolean endsAtLine;

  /** Set on passing white space. */
  public boolean sawSpace;

  public void reset(byte[] text, int from, int to) {
    data = text;
    at = from;
    limit = to;
  }

  /** Passes white space and gives the next byte; -1 at the limit. */
  public int peek() {
    int next = data[at];
    return next > ' ' && at < limit ? next : passSpace();
  }

  private int passSpace() {
    int i = at;
    for (; i < limit; i++) {
      byte next = data[i];
      if (next == '\n' && endsAtLine) {
        limit = i;
        break;
      } else if (next == '\n') {
        line++;
      } else if (next != ' ' && next != '\t' && next != '\r') {
        break;
      }
    }
    sawSpace |= i != at;
    at = i;
    return i < limit ? data[i] & 0xFF : -1;
  }

  /** Whether a fault here may only be a word or an escape that the limit has cut. */
  public boolean mayGoOn() {
    return partial && at + LONGEST_TOKEN >= limit;
  }

  public Malformed expected(String what) {
    if (at >= limit) {
      return new Malformed("the JSON is cut short");
    }
    int before = Bytes.trimEnd(data, 0, at) - 1;
    if ((data[at] == '}' || data[at] == ']') && before >= 0 && data[before] == ',') {
      return new Malformed("not valid JSON: a comma stands before a closing bracket");
    }
    boolean comment = data[at] == '/' || data[at] == '#';
    return new Malformed("not valid JSON: " + (comment ? "it has a comment" : "expected " + what));
  }

  /** Passes a comma, unless at the first item, or else the closing bracket and gives false. */
  public boolean nextItem(char close, boolean first) throws Malformed {
    int next = peek();
    if (next == ',' && !first) {
      at++;
      return true;
    } else if (next == close) {
      at++;
      return false;
    } else if (first && next >= 0) {
      return true;
    }
    throw expected("a comma or " + close);
  }

  /** Passes a key and its colon, and gives the position after the key's closing quote. */
  public int key() throws Malformed {
    if (peek() != '"') {
      throw expected("a key in double quotes");
    }
    var unused = string();
    int end = at;
    colon();
    return end;
  }

  public void colon() throws Malformed {
    if (peek() != ':') {
      throw expected("a colon");
    }
    at++;
  }

  public void end() throws Malformed {
    if (peek() >= 0) {
      throw expected("the end of the line");
    }
  }

  /** Passes a value, in which so many levels may open. */
  public void skip(int levels) throws Malformed {
    int first = peek();
    if (first == '"') {
      var unused = string();
    } else if (first == '{' || first == '[') {
      if (levels <= 0) {
        throw new Malformed(TOO_DEEP);
      }
      at++;
      char close = first == '{' ? '}' : ']';
      for (boolean more = nextItem(close, true); more; more = nextItem(close, false)) {
        if (first == '{') {
          var unused = key();
        }
        skip(levels - 1);
      }
    } else {
      var unused = bare();
    }
  }

  /** Passes the string whose quote is next. True if it has an escape. */
  public boolean string() throws Malformed {
    boolean escaped = false;
    for (int i = at + 1; i < limit; escaped = true) {
      i = plainEnd(data, i, limit);
      if (i < limit && data[i] == '"') {
        at = i + 1;
        return escaped;
      } else if (i < limit) {
        i = escape(i);
      }
    }
    at = limit;
    throw expected("a closing quote");
  }

  /** The next quote, backslash or control character; the limit or more if there is none. */
  public static int plainEnd(byte[] text, int from, int limit) {
    int i = from;
    do {
      long word = Bytes.word(text, i);
      long quotes = (word ^ Bytes.ONES * '"') - Bytes.ONES;
      long slashes = (word ^ Bytes.ONES * '\\') - Bytes.ONES;
      long stops = (quotes | slashes | (word - Bytes.ONES * ' ')) & ~word & Bytes.HIGH_BITS;
      if (stops != 0) {
        return i + (Long.numberOfTrailingZeros(stops) >>> 3);
      }
      i += 8;
    } while (i < limit);
    return i;
  }

  private int escape(int from) throws Malformed {
    at = Math.min(from, limit);
    if (from >= limit || data[from] != '\\') {
      throw expected("a closing quote, or an escape in place of a control character");
    } else if ("\"\\/bfnrt".indexOf(data[from + 1]) >= 0) {
      return from + 2;
    }
    int unit = codeUnit(from);
    if (unit < 0) {
      throw expected("an escape such as \\\\ or \\u00e9");
    } else if (!wholeCharacters || !Character.isSurrogate((char) unit)) {
      return from + 6;
    } else if (Character.isSurrogatePair((char) unit, (char) codeUnit(from + 6))) {
      return from + 12;
    }
    throw new Malformed(HALF_CHARACTER);
  }

  /** The value of the six-byte escape that stands here; negative if none does. */
  public int codeUnit(int from) {
    if (from + 6 > limit || data[from] != '\\' || data[from + 1] != 'u') {
      return -1;
    }
    int unit = 0;
    for (int i = from + 2; i < from + 6; i++) {
      int digit = HexFormat.isHexDigit(data[i]) ? HexFormat.fromHexDigit(data[i]) : -1;
      if (digit < 0) {
        return -1;
      }
      unit = unit << 4 | digit;
    }
    return unit;
  }

  /** Passes a number or a word such as null. True if it has a decimal point. */
  public boolean bare() throws Malformed {
    byte[] text = data;
    int from = text[at] == '-' ? at + 1 : at;
    if (from >= limit || !Bytes.isDigit(text[from])) {
      word();
      return false;
    }
    int i = text[from] == '0' ? from + 1 : Bytes.digitsEnd(text, from, limit);
    boolean point = text[i] == '.' && i < limit;
    if (point) {
      i = digits(i + 1);
    }
    if ((text[i] | 0x20) == 'e' && i < limit) {
      i = digits(text[i + 1] == '+' || text[i + 1] == '-' ? i + 2 : i + 1);
    }
    at = i;
    if (i >= limit && partial) {
      throw expected("a digit");
    }
    return point;
  }

  private int digits(int from) throws Malformed {
    if (from >= limit || !Bytes.isDigit(data[from])) {
      at = Math.min(from, limit);
      throw expected("a digit");
    }
    return Bytes.digitsEnd(data, from, limit);
  }

  /** The length of the null, true or false that these bytes start with, or else 0. */
  public static int wordLength(long word) {
    boolean four = (int) word == 0x6C6C756E || (int) word == 0x65757274;
    return four ? 4 : (word & 0xFFFFFFFFFFL) == 0x65736C6166L ? 5 : 0;
  }

  private void word() throws Malformed {
    int length = wordLength(Bytes.word(data, at));
    if (length == 0 && anyDouble) {
      String text = Bytes.string(data, at, at + 9);
      length =
          text.startsWith("NaN")
              ? 3
              : text.startsWith("Infinity") ? 8 : text.equals("-Infinity") ? 9 : 0;
    }
    if (length == 0 || at + length > limit) {
      throw expected("a value");
    }
    at += length;
  }
}

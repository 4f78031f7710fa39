package dev.sheaf.format.delimited;

import dev.sheaf.schema.Values;
import java.io.Serializable;

/**
 * How records are written. A line ends with LF, CR LF or CR.
 *
 * @param delimiter empty if each line is one field
 * @param quote an ASCII character, or {@link #NONE}
 * @param escape an ASCII character, or {@link #NONE}. A doubled quote is always one quote.
 * @param escapesUnquoted whether the escape also works outside quotes
 * @param skipsSpaces whether spaces after a delimiter belong to it
 * @param endsWithCr whether a bare CR is the usual line end, and so never a stray character
 */
record Dialect(
    String delimiter,
    byte quote,
    byte escape,
    boolean escapesUnquoted,
    boolean skipsSpaces,
    boolean endsWithCr)
    implements Serializable {

  /** A byte that UTF-8 text never holds. */
  static final byte NONE = (byte) 0xFF;

  static final Dialect CSV = new Dialect(",", (byte) '"', NONE, false, false, false);

  Dialect withDelimiter(String other) {
    return new Dialect(other, quote, escape, escapesUnquoted, skipsSpaces, endsWithCr);
  }

  Dialect withQuote(byte other) {
    return new Dialect(delimiter, other, escape, escapesUnquoted, skipsSpaces, endsWithCr);
  }

  Dialect withBackslashInQuotes() {
    return new Dialect(delimiter, quote, (byte) '\\', false, skipsSpaces, endsWithCr);
  }

  Dialect skippingSpaces() {
    return new Dialect(delimiter, quote, escape, escapesUnquoted, true, endsWithCr);
  }

  String description() {
    String text =
        switch (delimiter) {
          case "" -> "one column";
          case "," -> "commas";
          case ";" -> "semicolons";
          case "\t" -> "tabs";
          case " " -> "spaces";
          default -> "delimiter " + Values.quote(delimiter);
        };
    text += skipsSpaces && !delimiter.equals(" ") ? " and spaces" : "";
    text += quote == '"' ? "" : quote == NONE ? ", no quotes" : ", quote " + (char) quote;
    text +=
        escape == NONE ? "" : ", escape " + (char) escape + (escapesUnquoted ? "" : " in quotes");
    return text + (endsWithCr ? ", CR line ends" : "");
  }
}

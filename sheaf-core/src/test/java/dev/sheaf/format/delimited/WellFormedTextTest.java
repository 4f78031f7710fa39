package dev.sheaf.format.delimited;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.sheaf.format.delimited.Outcome.Row;
import dev.sheaf.schema.Values;
import dev.sheaf.testing.Dice;
import dev.sheaf.testing.Seeded;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scanner reads what FastCSV reads, wherever windows and ranges end. */
class WellFormedTextTest {
  private static final String STAND_IN = "\u001F";

  @Seeded
  void agreesWithFastCsv(Dice dice) throws IOException {
    for (int round = 0; round < 100; round++) {
      String delimiter = dice.pick(",", ";", "\t", "|", "||", "~|~", "§");
      String text = table(dice, delimiter, dice.between(1, 25));
      check(dice, text, delimiter, Outcome.WHOLE, Outcome.WHOLE);
      check(dice, text, delimiter, dice.between(5, 300), dice.between(4, 200));
    }
  }

  @Seeded
  void agreesOverManyBatches(Dice dice) throws IOException {
    check(dice, table(dice, ",", 3000), ",", dice.between(20_000, 400_000), 64 << 10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void aQuotedLineBreakMayFallOnAnyBoundary(String lineEnd) throws IOException {
    String text =
        "a,b\n1,\"x\n2,y\n\"\n3,\"\n\"\"é\"\",\n\"\n4,\"\"\n5,\n6,\"\"\"\"".replace("\n", lineEnd);
    for (int range = 1; range <= text.length(); range++) {
      for (int window = 4; window <= text.length(); window++) {
        check("every size", text, ",", range, window);
      }
    }
  }

  private static void check(Object name, String text, String delimiter, int range, int window)
      throws IOException {
    Map<String, String> options =
        Map.of(
            "delimiter", delimiter,
            "quote", "\"",
            "escape", "",
            "skip-spaces", "false",
            "skip", "0",
            "header-rows", "1");
    Outcome outcome = Outcome.of(text, options, range, window);
    List<Row> expected = fastCsv(text, delimiter);
    String place = "%s, range %d, window %d: %s".formatted(name, range, window, shown(text));
    assertThat(outcome.shape().headers()).as("%s", place).isEqualTo(expected.getFirst().cells());
    assertThat(outcome.rejects()).as("%s", place).isEmpty();
    assertThat(outcome.rows()).as("%s", place).isEqualTo(expected.subList(1, expected.size()));
  }

  private static String shown(String text) {
    return Values.printable(text.substring(0, Math.min(text.length(), 2000)));
  }

  /** Each row starts with its number, so that none is blank or looks like a note. */
  private static String table(Dice dice, String delimiter, int rows) {
    String lineEnd = dice.pick("\n", "\r\n", "\r");
    // FastCSV counts one line for a CR and any later LF, so the two never meet in a record.
    String lineBreak = lineEnd.equals("\r") ? lineEnd : dice.pick("\n", "\r\n");
    int width = dice.between(2, 6);
    StringBuilder text = new StringBuilder("id");
    for (int column = 1; column < width; column++) {
      text.append(delimiter).append("c").append(column);
    }
    for (int row = 1; row <= rows; row++) {
      text.append(lineEnd).append(dice.oneIn(5) ? "\"" + row + "\"" : row);
      for (int column = 1; column < width; column++) {
        text.append(delimiter).append(cell(dice, delimiter, lineBreak));
      }
    }
    return text + dice.pick("", lineEnd);
  }

  private static String cell(Dice dice, String delimiter, String lineBreak) {
    if (dice.oneIn(3)) {
      return '"' + dice.text(6, "a", "é", " ", "\"\"", lineBreak, "\\", delimiter) + '"';
    }
    return dice.text(4, "a", "7", "-", " ", "é", "日本", "😀", "\\", "\u000B", "x".repeat(37));
  }

  /** FastCSV is given one character in place of the delimiter. */
  private static List<Row> fastCsv(String text, String delimiter) throws IOException {
    try (CsvReader<Row> reader =
        CsvReader.builder()
            .fieldSeparator(STAND_IN)
            .build(new RowHandler(delimiter), text.replace(delimiter, STAND_IN))) {
      return reader.stream().toList();
    }
  }

  /** Tells an empty field from {@code ""}, as FastCSV's own records do not. */
  private static final class RowHandler extends AbstractBaseCsvCallbackHandler<Row> {
    private final String delimiter;
    private List<String> cells = new ArrayList<>();
    private long index;

    RowHandler(String delimiter) {
      this.delimiter = delimiter;
    }

    @Override
    protected void handleField(int field, char[] text, int offset, int length, boolean quoted) {
      cells.add(
          length == 0 && !quoted
              ? null
              : new String(text, offset, length).replace(STAND_IN, delimiter));
    }

    @Override
    protected Row buildRecord() {
      Row row = new Row(getStartingLineNumber(), index++, cells);
      cells = new ArrayList<>();
      return row;
    }
  }
}

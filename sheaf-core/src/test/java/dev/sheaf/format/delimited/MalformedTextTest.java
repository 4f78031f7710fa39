package dev.sheaf.format.delimited;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.schema.Values;
import dev.sheaf.testing.Dice;
import dev.sheaf.testing.Seeded;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What is repaired and what is rejected does not depend on where windows and ranges end. */
class MalformedTextTest {
  @Seeded
  void everySizeGivesWhatOneWindowGives(Dice dice) throws IOException {
    for (int round = 0; round < 150; round++) {
      String delimiter = dice.pick(",", ",", ";", "\t", "||");
      String text = messyTable(dice).replace(",", delimiter);
      // The window is also the sample, so nothing is left to detection.
      Map<String, String> options =
          Map.of(
              "delimiter",
              delimiter,
              "quote",
              "\"",
              "escape",
              dice.pick("", "", "\\"),
              "skip-spaces",
              dice.pick("false", "false", "true"),
              "ragged",
              dice.pick("reject", "keep"),
              "skip",
              "0",
              "header-rows",
              "1");
      Outcome whole = Outcome.of(text, options, Outcome.WHOLE, Outcome.WHOLE);
      int head = text.indexOf("END") + 6;
      for (int size = 0; size < 3; size++) {
        int range = dice.pick(dice.between(3, 30), dice.between(30, 300), Outcome.WHOLE);
        // The first window holds the clean rows, which outnumber all others in it.
        int window = head + dice.between(0, 12);
        assertThat(Outcome.of(text, options, range, window))
            .as(
                "%s, range %d, window %d, %s: %s",
                dice, range, window, options, Values.printable(text))
            .isEqualTo(whole);
      }
    }
  }

  private static String messyTable(Dice dice) {
    String lineEnd = dice.pick("\n", "\r\n", "\r");
    List<String> mess = dice.list(1, 12, () -> messyLine(dice));
    String clean = "id,name,amount\n" + "1,a,2\n".repeat(30) + "2,END,3\n";
    StringBuilder text = new StringBuilder(clean.replace("\n", lineEnd));
    for (String line : mess) {
      text.append(line).append(dice.oneIn(8) ? dice.pick("\n", "\r\n", "\r") : lineEnd);
    }
    return text + dice.pick("", "", messyLine(dice));
  }

  private static String messyLine(Dice dice) {
    if (dice.oneIn(2)) {
      return dice.pick(
          "",
          ",,",
          "3,b,4.5",
          "3,b",
          "3,b,4,5",
          "3,b,4,",
          "x,b",
          "3,\"b,4",
          "3,b\",4",
          "3,\"a \"b\" c\",4",
          "3,\"a\\\"b\",4",
          "3,a\\,b,4",
          "3,\"two\nlines\",4",
          "Total,,63",
          "# a comment",
          "Source: the books",
          "id,name,amount");
    }
    return dice.text(9, ",", ",", "\"", "\"", "\"\"", "\\", " ", "1", "a", "é", "x".repeat(90));
  }
}

package dev.sheaf.format.delimited;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.spi.BadFileException;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Single files at the scanner's edges. The large ones would take hours in quadratic time. */
class AwkwardFilesTest {
  private static final String TOP = "id,name\n" + "1,a\n".repeat(300);
  private static final int MANY = 100_000;

  @Test
  void anInvalidByteAboveTheHeaderFailsLearning() {
    byte[] file = "sep=\u0081\na,b\n1,2\n".getBytes(ISO_8859_1);
    assertThatThrownBy(() -> Outcome.of(file, Map.of(), Outcome.WHOLE, Outcome.WHOLE))
        .isInstanceOfSatisfying(BadFileException.class, e -> assertThat(e.line()).isEqualTo(1));
  }

  @Test
  void theTableIsFoundBelowMoreBlankRowsThanASampleHolds() throws IOException {
    Outcome outcome = read(",\n".repeat(3000) + "a,b\n1,2\n3,4\n", Map.of());
    assertThat(outcome.rows()).hasSize(2);
    assertThat(outcome.rejects()).isEmpty();
  }

  @Test
  void aLastLineOfRareWhiteSpaceIsNoRow() throws IOException {
    assertThat(read("a,b,c\n1,2,3\n4,5,6\n\013\n", Map.of()).rows()).hasSize(2);
  }

  @Test
  void aRowAtTheStartOfARangeIsJudgedLikeAnyOther() throws IOException {
    String text = "id,name,n\n1,a,2\n1,a,2\nSource: us\nx,y,z\n\nx,y\n";
    Outcome whole = read(text, Map.of());
    for (int range = 1; range < text.length(); range++) {
      assertThat(Outcome.of(text, Map.of(), range, Outcome.WHOLE)).isEqualTo(whole);
    }
  }

  @Test
  void everyLineClosesAQuoteAndOpensAnother() throws IOException {
    assertThat(read(TOP + "x\",\"y\n".repeat(MANY), Map.of()).rejects()).hasSize(MANY);
  }

  @Test
  void everyLineHasAnUnclosedQuote() throws IOException {
    assertThat(read(TOP + "2,\"b\n".repeat(MANY), Map.of()).rejects()).hasSize(MANY);
  }

  @Test
  void shortRowsEndWithBareCrsBelowRowsThatDoNot() throws IOException {
    assertThat(read(TOP + "2\r".repeat(MANY), Map.of()).rows()).hasSize(300 + MANY);
  }

  @Test
  void everyLineHasBadQuotesAndEndsWithAnEscape() throws IOException {
    Outcome outcome = read(TOP + "\"a\"b\\\n".repeat(MANY), Map.of("escape", "\\"));
    assertThat(outcome.rejects()).hasSize(MANY);
  }

  @Test
  void aLongLineOfManyCellsIsRepaired() throws IOException {
    String header = "c,".repeat(9000) + "d\n";
    String row = "\"a\"b\",".repeat(9000) + "x".repeat(8 << 20) + "\n";
    Outcome outcome = read(header + row, Map.of("delimiter", ",", "header-rows", "1"));
    assertThat(outcome.rows().getFirst().cells().getFirst()).isEqualTo("a\"b");
  }

  private static Outcome read(String text, Map<String, String> options) throws IOException {
    return Outcome.of(text, options, 8 << 20, Outcome.WHOLE);
  }
}

package dev.sheaf.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatePatternTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          dd.MM.yy               | 03.04.39                   | 2039-04-03
          dd.MM.yy               | 03.04.40                   | 1940-04-03
          DD/MM/YYYY             | 03/04/2025                 | 2025-04-03
          yyyyMMdd               | 20240229                   | 2024-02-29
          MMM yyyy               | FEB 2024                   | 2024-02-01
          %Y%m%d                 | 20250403                   | 2025-04-03
          %m/%d/%y               | 3/4/99                     | 1999-03-04
          %Y-%j                  | 2024-366                   | 2024-12-31
          %d de %B %Y            | 3 de April 2025            | 2025-04-03
          %d %b '%y              | 3 Apr '25                  | 2025-04-03
          %Hh%M                  | 9h05                       | 09:05
          %I o'clock %p          | 9 o'clock PM               | 21:00
          %FT%T.%f               | 2025-04-03T01:02:03.000004 | 2025-04-03T01:02:03.000004
          %d/%m/%y %H:%M %z      | 31/12/69 23:30 -0100       | 1970-01-01T00:30:00Z
          yyyy-MM-dd HH:mm VV    | 2025-07-01 12:00 Europe/Rome | 2025-07-01T10:00:00Z
          """)
  void readsValues(String pattern, String text, String value) {
    assertThat(column(pattern, text).convertAsLearned(Reading.UNDECIDED, Limits.NONE))
        .singleElement()
        .hasToString(value);
  }

  @ParameterizedTest
  @CsvSource({"dd~MM~yyyy, 29~02~2023", "dd~MM~yyyy, 01~02~2023 x", "dd~MM, 01~02"})
  void leavesAnImpossibleOrPartialDateAsText(String pattern, String text) {
    assertThat(column(pattern, text).type(Reading.UNDECIDED, Limits.NONE)).isEqualTo(Type.TEXT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"%Q", "yyyy-bb", "yyyy 'open"})
  void refusesWhatIsNoPattern(String pattern) {
    assertThatIllegalArgumentException().isThrownBy(() -> new DatePattern(pattern));
  }

  private static TextColumn column(String pattern, String text) {
    return new TextColumn(
        List.of(text), new Grammar(List.of(), Map.of("c", pattern), Set.of(), true, false));
  }
}

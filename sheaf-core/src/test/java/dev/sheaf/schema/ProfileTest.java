package dev.sheaf.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.testing.Dice;
import dev.sheaf.testing.Seeded;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileTest {
  private static final Grammar EXHAUSTIVE = new Grammar(List.of(), Map.of(), Set.of(), true, false);

  @Seeded
  void partsMergeToTheWholeInAnyOrder(Dice dice) {
    for (int round = 0; round < 300; round++) {
      List<List<String>> parts = dice.list(1, 5, () -> dice.list(0, 3, new Spellings(dice)::any));
      Profile whole = profile(dice.shuffled(parts.stream().flatMap(List::stream).toList()));
      Profile merged = Profile.NONE;
      for (List<String> part : dice.shuffled(parts)) {
        merged = dice.oneIn(2) ? merged.merge(profile(part)) : profile(part).merge(merged);
      }
      assertThat(merged).as("%s: %s", dice, parts).isEqualTo(whole).isEqualTo(merged.merge(merged));
    }
  }

  private static Profile profile(List<String> values) {
    return new TextColumn(values, EXHAUSTIVE).learn().profile();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          9223372036854775807|-9223372036854775808 ; integer
          9223372036854775808                      ; decimal(38,0)
          -9223372036854775809                     ; decimal(38,0)
          9999999999999999.99                      ; decimal(18,2)
          99999999999999999|0.01                   ; decimal(38,2)
          1|NA|-                                   ; integer
          1e-40|2.5                                ; double
          1e-40|0.30000000000000004                ; double
          1e-40|0.30000000000000004|0.30000000000000005 ; decimal(1000,40)
          true|FALSE|null                          ; boolean
          2024-02-29|2024-03-01 10:00              ; timestamp
          03/04/2025|13/04/2025                    ; date
          """)
  void theNarrowestTypeIsLearned(String values, String type) {
    assertThat(TextColumn.of(values.split("\\|")).type(Reading.UNDECIDED, Limits.NONE))
        .hasToString(type);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "007",
        "-01",
        "+4930123",
        "t",
        "yes",
        "NA",
        "1,040",
        "1.",
        ".",
        "--1",
        "(1",
        "(-1)",
        "1e",
        "310E12",
        "Mar 5 10:15:20",
        "0x1F",
        "1_000",
        "12%",
        "Infinity",
        "١٢٣",
        "1,23,4",
        "12 34",
        "1.2.3",
        "1.2.10",
        "2024.1.2",
        "10.100.200.123",
        "192.168.0.1",
        "555-1234",
        "2024-01",
        "24-01-15",
        "03/04/2025",
        "13/13/2025",
        "31/12/99",
        "2023-02-29",
        "1900-02-29",
        "2024-04-31",
        "0000-01-01",
        "May",
        "May 2024",
        "24:00:00",
        "12:60",
        "23:59:60",
        "13:00 PM",
        "3:1",
        "10:00:00.1234567",
        "2024-01-01T",
        "2024-01-01 10:00 EST",
        "2024-01-01T10:00+19:00",
        "$1|€1",
        "1.5|1,5",
        "1|true",
        "13/01/2024|01/13/2024",
        "2024-01-01 10:00|2024-01-01 10:00Z",
        "2024-01-01|10:00"
      })
  void staysText(String values) {
    assertThat(TextColumn.of(values.split("\\|")).type(Reading.UNDECIDED, Limits.NONE))
        .isEqualTo(Type.TEXT);
  }
}

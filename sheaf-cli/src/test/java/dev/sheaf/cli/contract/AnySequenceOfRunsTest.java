package dev.sheaf.cli.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.EveryTarget;
import dev.sheaf.cli.fixture.TestTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever happened to the files between runs, the table equals one load of them as they are. */
class AnySequenceOfRunsTest extends EveryTarget {
  private static final int STEPS = 12;

  /** Columns by the spellings of their headers. */
  private static final List<List<String>> HEADERS =
      List.of(
          List.of("unit_price", "Unit Price", "UnitPrice"),
          List.of("sold_on", "Sold On", "SOLD-ON"),
          List.of("note", "Note"));

  private static final List<String> NUMBERS =
      List.of(
          "1 -20 300",
          "1.50 2 0.125",
          "2,75 1.040,5",
          "1,040 2,500",
          "(12.50) 1,234.5",
          "4 NA 5",
          "70000000000000000001",
          "007 12");
  private static final List<String> DATES =
      List.of(
          "2025-01-09 2024-02-29",
          "03/04/2025 05/06/2025",
          "28/07/2025 13/01/2025",
          "07/28/2025 01/13/2025",
          "2025-01-09T10:30:00",
          "2025-01-09T10:30:00+02:00");
  private static final List<String> OTHERS = List.of("true FALSE", "oak elm x,y", "NA", "", "8 9");

  /** For each column, the families that a file draws its values from. */
  private static final List<List<String>> VALUES = List.of(NUMBERS, DATES, OTHERS);

  private final Map<String, List<String>> idsByFile = new TreeMap<>();
  private final List<String> history = new ArrayList<>();
  private Random random;
  private int names;

  /** Try more with -Dseeds=100. */
  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 5));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void withoutAKey(int seed) throws IOException {
    play(seed, "--mirror");
    assertThat(rows("id")).as("seed %d", seed).containsExactlyInAnyOrderElementsOf(ids().toList());
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void withAKey(int seed) throws IOException {
    play(seed, "--mirror", "--key", "id");
    assertThat(rows("id"))
        .as("seed %d", seed)
        .containsExactlyInAnyOrderElementsOf(ids().distinct().toList());
  }

  private void play(int seed, String... options) throws IOException {
    random = new Random(seed * 7919L + options.length);
    for (int step = 1; step <= STEPS; step++) {
      changeOneFile();
      if (step == STEPS || random.nextBoolean()) {
        history.add("run");
        try {
          load(options).ok();
          if (step == STEPS || random.nextInt(3) == 0) {
            assertEqualsOneLoad(options);
          }
        } catch (AssertionError | RuntimeException e) {
          throw new AssertionError(
              "seed " + seed + " failed after\n" + String.join("\n", history), e);
        }
      }
    }
  }

  private void changeOneFile() {
    int action = idsByFile.size() < 2 ? 0 : random.nextInt(6);
    if (action < 2) {
      writeRandom(newName());
      return;
    }
    String name = pick(List.copyOf(idsByFile.keySet()));
    if (action < 4) {
      writeRandom(name);
    } else if (action == 4) {
      String renamed = newName();
      move(name, renamed);
      idsByFile.put(renamed, idsByFile.remove(name));
      history.add("rename " + name + " to " + renamed);
    } else {
      delete(name);
      idsByFile.remove(name);
      history.add("remove " + name);
    }
  }

  /** The letter keeps the order of paths apart from the order of arrival. */
  private String newName() {
    names++;
    return pick(List.of("a", "m", "z")) + names + ".csv";
  }

  private void writeRandom(String name) {
    int rowCount = random.nextInt(5);
    List<String> ids =
        Stream.generate(() -> random.nextInt(25) == 0 ? "007" : "" + (1 + random.nextInt(7)))
            .limit(rowCount)
            .toList();
    List<List<String>> columns = new ArrayList<>();
    columns.add(Stream.concat(Stream.of("id"), ids.stream()).toList());
    for (int column = 0; column < HEADERS.size(); column++) {
      if (random.nextInt(4) > 0) {
        List<String> family = List.of(pick(VALUES.get(column)).split(" ", -1));
        Stream<String> values = Stream.generate(() -> pick(family)).limit(rowCount);
        columns.add(Stream.concat(Stream.of(pick(HEADERS.get(column))), values).toList());
      }
    }
    Collections.shuffle(columns, random);
    String delimiter = pick(List.of(",", ";", "\t"));
    String content =
        IntStream.rangeClosed(0, rowCount)
            .mapToObj(
                row ->
                    columns.stream()
                        .map(column -> column.get(row))
                        .map(value -> value.contains(delimiter) ? '"' + value + '"' : value)
                        .collect(joining(delimiter, "", "\n")))
            .collect(joining());
    write(name, content);
    idsByFile.put(name, ids);
    history.add("write " + name + "\n" + content.indent(4).stripTrailing());
  }

  private void assertEqualsOneLoad(String... options) throws IOException {
    try (TestTarget fresh = openTarget(Files.createTempDirectory(root, "fresh"))) {
      Stream<String> command =
          Stream.of("load", folder.toString(), "--to", fresh.url(), "--table", "t");
      sheaf(Stream.concat(command, Stream.of(options)).toArray(String[]::new)).ok();
      Map<String, String> expected = fresh.types("t");
      assertThat(target.types("t")).containsExactlyInAnyOrderEntriesOf(expected);
      String sql = "SELECT " + String.join(", ", expected.keySet()) + " FROM t";
      assertThat(target.query(sql)).containsExactlyInAnyOrderElementsOf(fresh.query(sql));
    }
  }

  private Stream<String> ids() {
    return idsByFile.values().stream().flatMap(List::stream);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}

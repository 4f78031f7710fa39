package dev.sheaf.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.schema.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FirstTryTest {
  private static final String[] ATOMS = {
    ".", "a", ",", "\\|", "\\d", "\\S", "\\W", "[^,]", "[^\\d|]", "[a-c]", "\\t", "[^\0]", "é",
    "(a|b)", "\\b"
  };
  private static final String[] REPEATS = {
    "", "", "", "*", "+", "?", "*?", "+?", "??", "*+", "{2}", "{1,3}", "{2,}?"
  };
  private static final String[] LETTERS = {
    "a", "b", ",", "|", "1", "22", "é", "😀", "\t", " ", "\0"
  };

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 10));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void whateverItFindsTheRegexEngineFindsToo(int seed) {
    Random random = new Random(seed);
    int found = 0;
    for (int round = 0; round < 500; round++) {
      String expression =
          (random.nextBoolean() ? "^" : "")
              + part(random)
              + "("
              + part(random)
              + "("
              + part(random)
              + "))"
              + part(random)
              + (random.nextInt(4) == 0 ? "$" : "");
      List<Integer> groups = List.of(1, 2, 0, 1);
      KeyFinder engine = RegexFinder.compile(expression, groups).get();
      Optional<FirstTry> shortcut = FirstTry.of(expression, groups);
      for (int line = 0; line < 100 && shortcut.isPresent(); line++) {
        StringBuilder text = new StringBuilder();
        random
            .ints(random.nextInt(9), 0, LETTERS.length)
            .forEach(letter -> text.append(LETTERS[letter]));
        byte[] bytes = text.toString().getBytes(UTF_8);
        int[] quick = new int[8];
        int[] slow = new int[8];
        if (shortcut.get().find(Bytes.padded(bytes), 0, bytes.length, quick, 0)) {
          found++;
          assertThat(engine.find(Bytes.padded(bytes), 0, bytes.length, slow, 0))
              .as("%s in %s", expression, text)
              .isTrue();
          assertThat(quick).as("%s in %s", expression, text).isEqualTo(slow);
        }
      }
    }
    assertThat(found).isGreaterThan(300);
  }

  private static String part(Random random) {
    StringBuilder part = new StringBuilder();
    for (int left = random.nextInt(3); left > 0; left--) {
      part.append(ATOMS[random.nextInt(ATOMS.length)])
          .append(REPEATS[random.nextInt(REPEATS.length)]);
    }
    return part.toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"^(.*?)\\|(.*?)\\|.*$", "^([^|]+)\\|(\\d{3})", "(\\w+)\\|(.+?)\\|"})
  void takesTheUsualExpressions(String expression) {
    int[] bounds = new int[4];
    assertThat(
            FirstTry.of(expression, List.of(1, 2))
                .orElseThrow()
                .find(Bytes.padded("ab|123|x".getBytes(UTF_8)), 0, 8, bounds, 0))
        .isTrue();
    assertThat(bounds).containsExactly(0, 2, 3, 6);
  }
}

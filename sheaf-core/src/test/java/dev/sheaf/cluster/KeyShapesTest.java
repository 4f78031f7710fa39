package dev.sheaf.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The direct sort is stable and right however the keys are spread, and whatever fits in memory. */
class KeyShapesTest {
  private static final int LINES = 60_000;

  enum Shape {
    SORTED,
    REVERSED,
    SAWTOOTH,
    ONE_KEY,
    FEW_KEYS,
    ANY_LENGTH,
    LONG_PREFIX,
    EVERY_BIT,
    HUGE_LINES;

    String key(int line, Random random) {
      return switch (this) {
        case SORTED -> "%08d".formatted(line / 3);
        case REVERSED -> "%08d".formatted(LINES - line);
        case SAWTOOTH -> "%08d".formatted(line % 7000 / 10);
        case ONE_KEY -> "";
        case FEW_KEYS -> "k".repeat(17 + random.nextInt(4));
        case ANY_LENGTH -> "ab".repeat(80).substring(random.nextInt(160)) + random.nextInt(3);
        case LONG_PREFIX -> "https://example.org/a/long/path/" + random.nextInt(5000);
        case EVERY_BIT -> letters(random);
        case HUGE_LINES -> "x".repeat(line % 20_000 == 7 ? 300_000 : 1) + random.nextInt(50);
      };
    }

    private static String letters(Random random) {
      int[] letters = random.ints(random.nextInt(9), 128, 0xD000).toArray();
      return new String(letters, 0, letters.length);
    }
  }

  @TempDir Path scratch;

  @ParameterizedTest
  @EnumSource
  void agreesWithAStableSort(Shape shape) {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>();
    for (int line = 0; line < LINES; line++) {
      lines.add(shape.key(line, random) + "|" + random.nextInt(1000) + "\n");
    }
    byte[] input = String.join("", lines).getBytes(UTF_8);
    lines.sort(Comparator.comparing(line -> line.substring(0, line.indexOf('|'))));
    byte[] expected = String.join("", lines).getBytes(UTF_8);

    for (int memory : List.of(100_000, 2 << 20, 64 << 20)) {
      ClusterJob job = ClusterJob.of(Map.of("expression", "^([^|]*)")).withScratch(scratch, memory);
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      new Cluster(job).run(new ByteArrayInputStream(input), out);
      assertThat(Arrays.mismatch(out.toByteArray(), expected))
          .as("in %s bytes", memory)
          .isEqualTo(-1);
    }
  }
}

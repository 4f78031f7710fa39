package dev.sheaf.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/**
 * A price list to cluster, with lines such as {@code 10417_21|Fig Black|CLASS_S3|552018|41.7}.
 *
 * @param articles how many values the first field takes
 * @param padding how many characters of remarks end each line
 * @param sorted whether the lines are already in the order of their keys
 */
record Lines(int count, int articles, int padding, boolean sorted) {
  private static final String[] NAMES = {
    "Melon Water", "Pear Conference", "Fig Black", "Plum Red Victoria"
  };

  void write(Path file, double scale) throws IOException {
    var random = new Random(count);
    long lines = Math.max(1, Math.round(count * scale));
    String remarks = "keep cool and dry ".repeat(padding).substring(0, padding);
    try (Writer out = Files.newBufferedWriter(file)) {
      for (long line = 0; line < lines; line++) {
        long key = sorted ? line * articles * 9 / lines : random.nextInt(articles * 9);
        int article = (int) (key / 9);
        out.write((10_000 + article) + "_" + (10 + article % 17) + "|" + NAMES[article % 4]);
        out.write("|CLASS_S" + key % 9 + "|" + random.nextInt(100_000, 1_000_000));
        out.write("|" + random.nextInt(99) + "." + random.nextInt(10) + remarks + "\n");
      }
    }
  }
}

package dev.sheaf.format.delimited;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spi.BadFileException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** For scripts/fuzz: any bytes give rows and rejects that add up, or a {@link BadFileException}. */
public final class ReaderFuzzer {
  private static final List<Map<String, String>> OPTIONS =
      List.of(
          Map.of(),
          Map.of("ragged", "keep"),
          Map.of("escape", "\\"),
          Map.of("delimiter", "||", "quote", "'"),
          Map.of("delimiter", " ", "skip-spaces", "true"),
          Map.of("header-rows", "2", "skip", "1"),
          Map.of("columns", "a\nb", "header-rows", "0"),
          Map.of("encoding", "windows-1252", "quote", ""));

  private ReaderFuzzer() {}

  /** The first byte chooses the options and sizes, and the rest is the file. */
  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    if (input.length == 0) {
      return;
    }
    int choice = input[0];
    int range = (choice & 8) == 0 ? Outcome.WHOLE : 61;
    int window = (choice & 16) == 0 ? Outcome.WHOLE : 32;
    byte[] file = Arrays.copyOfRange(input, 1, input.length);
    try {
      Outcome outcome = Outcome.of(file, OPTIONS.get(choice & 7), range, window);
      assertThat(outcome.rows().stream().map(Outcome.Row::line).toList()).isSorted();
    } catch (BadFileException e) {
      assertThat(e.hint()).isNotBlank();
    }
  }
}

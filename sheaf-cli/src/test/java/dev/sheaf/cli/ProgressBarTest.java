package dev.sheaf.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.Progress;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  private static String draw(boolean terminal) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    try (ProgressBar bar =
        new ProgressBar(new PrintStream(err, true, UTF_8), terminal, Duration.ZERO)) {
      bar.started(Progress.Stage.STAGE, 200_000_000);
      bar.advanced(50_000_000);
    }
    return err.toString(UTF_8);
  }

  @Test
  void showsTheShareDoneAndLeavesNoTrace() {
    assertThat(draw(true)).contains("loading [#######-", "25% of 200 MB").endsWith("\r\033[K");
  }

  @Test
  void staysOutOfLogs() {
    assertThat(draw(false)).isEmpty();
  }
}

package dev.sheaf.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 7, 24, 1 << 16})
  void readsEveryMemberFromAPipe(int step) throws IOException {
    assertThat(read(gzip("a,b\n", "", "1,2\n", "3,4\n"), step)).isEqualTo("a,b\n1,2\n3,4\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a", "\u001Fa", "a,b\n"})
  void leavesOtherContentAlone(String text) throws IOException {
    assertThat(read(text.getBytes(UTF_8), 1)).isEqualTo(text);
  }

  @Test
  void failsOnACutMember() throws IOException {
    byte[] whole = gzip("a,b\n1,2\n");
    for (int length = 2; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatIOException().as("%d bytes", length).isThrownBy(() -> read(cut, 5));
    }
  }

  @Test
  void failsIfALaterMemberIsCut() throws IOException {
    byte[] whole = gzip("a,b\n", "1,2\n");
    for (int length = gzip("a,b\n").length + 1; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatIOException().as("%d bytes", length).isThrownBy(() -> read(cut, 5));
    }
  }

  private static byte[] gzip(String... members) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (String member : members) {
      try (GZIPOutputStream out = new GZIPOutputStream(all)) {
        out.write(member.getBytes(UTF_8));
      }
    }
    return all.toByteArray();
  }

  /** Like a pipe, the stream gives a little at a time and never says that more is waiting. */
  private static String read(byte[] stored, int step) throws IOException {
    InputStream pipe =
        new ByteArrayInputStream(stored) {
          @Override
          public synchronized int available() {
            return 0;
          }

          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            return super.read(into, offset, Math.min(length, step));
          }
        };
    try (InputStream content = Compression.content(pipe)) {
      return new String(content.readAllBytes(), UTF_8);
    }
  }
}

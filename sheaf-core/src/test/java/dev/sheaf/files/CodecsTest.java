package dev.sheaf.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CodecsTest {
  private static final byte[] TEXT = "id,name\n1,oak\n2,oak\n3,oak\n4,ash\n".getBytes(UTF_8);

  @ParameterizedTest
  @EnumSource
  void isFoundFromTheBytesAlsoConcatenatedAndNested(Packers codec) throws IOException {
    String name = codec == Packers.ZLIB ? codec.fileName : "";
    assertThat(read(join(codec.pack(TEXT), codec.pack(TEXT)), name)).isEqualTo(join(TEXT, TEXT));
    assertThat(read(Packers.GZIP.pack(codec.pack(TEXT)), name + ".z")).isEqualTo(TEXT);
    assertThat(read(codec.pack(new byte[0]), codec.fileName)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void readsSeveralBlocks(Packers codec) throws IOException {
    byte[] large = new byte[140_000];
    new Random(1).nextBytes(large);
    large[0] = 'a';
    System.arraycopy(large, 60_000, large, 70_000, 5_000);
    assertThat(Arrays.equals(read(codec.pack(large), codec.fileName), large)).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void failsWhereverItIsCut(Packers codec) throws IOException {
    byte[] one = codec.pack(TEXT);
    byte[] two = join(one, one);
    // These framings have no end mark, so a signature alone is a whole stream.
    int signature = codec == Packers.SNAPPY ? 10 : codec == Packers.JAVA_SNAPPY ? 16 : 0;
    for (int length = 1; length < two.length; length++) {
      byte[] cut = Arrays.copyOf(two, length);
      if (length % one.length != 0 && length % one.length != signature) {
        assertThatIOException().as("%d bytes", length).isThrownBy(() -> read(cut, codec.fileName));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2", "ZSTD", "XZ", "LZ4", "LINKED_LZ4", "SNAPPY"})
  void neverGivesOtherContentForAFlippedBit(Packers codec) throws IOException {
    byte[] whole = codec.pack(TEXT);
    int caught = 0;
    for (int at = 11; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= 4;
      try {
        assertThat(read(damaged, codec.fileName)).as("byte %d", at).isEqualTo(TEXT);
      } catch (IOException e) {
        caught++;
      }
    }
    assertThat(caught).isGreaterThan(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16BE", "UTF-16LE", "UTF-32BE"})
  void textThatStartsLikeASignatureStaysText(String charset) throws IOException {
    for (String text :
        new String[] {"BZh", "BZh9,b\n1,2\n", "BZh91AY&SY,name\n1,2\n", "\t\tname\n"}) {
      byte[] bytes = text.getBytes(Charset.forName(charset));
      assertThat(read(bytes, "a.csv")).isEqualTo(bytes);
    }
  }

  @Test
  void zerosAfterAGzipStreamArePadding() throws IOException {
    assertThat(read(join(Packers.GZIP.pack(TEXT), new byte[700]), "")).isEqualTo(TEXT);
  }

  @Test
  void aFifthLayerIsRefused() throws IOException {
    byte[] layers = TEXT;
    for (int i = 0; i < 4; i++) {
      layers = Packers.GZIP.pack(layers);
    }
    assertThat(read(layers, "")).isEqualTo(TEXT);
    byte[] five = Packers.GZIP.pack(layers);
    assertThatIOException().isThrownBy(() -> read(five, "")).withMessageContaining("4 deep");
  }

  @Test
  void aHugeWindowIsRefused() throws IOException {
    byte[] frame = Packers.ZSTD.pack(TEXT);
    frame[5] = (byte) (20 << 3);
    assertThatIOException().isThrownBy(() -> read(frame, "")).withMessageContaining("memory");
  }

  private static byte[] join(byte[] first, byte[] second) {
    ByteArrayOutputStream both = new ByteArrayOutputStream();
    both.writeBytes(first);
    both.writeBytes(second);
    return both.toByteArray();
  }

  private static byte[] read(byte[] stored, String name) throws IOException {
    try (InputStream content = Compression.content(new ByteArrayInputStream(stored), name)) {
      return content.readAllBytes();
    }
  }
}

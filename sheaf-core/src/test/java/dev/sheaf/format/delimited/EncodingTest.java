package dev.sheaf.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.schema.Bytes;
import dev.sheaf.spi.BadFileException;
import dev.sheaf.spi.Encoding;
import dev.sheaf.testing.Dice;
import dev.sheaf.testing.Seeded;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Map;

class EncodingTest {
  private static final Map<String, String> PINNED =
      Map.of("delimiter", ",", "quote", "\"", "skip", "0", "header-rows", "1");

  /** Stray, cut, overlong, surrogate and too large. */
  private static final String[] INVALID = {
    "80", "ff", "e9", "c3", "e282", "f09f98", "c080", "e08080", "eda080", "f4908080"
  };

  @Seeded
  void findsTheByteThatTheJdkRefuses(Dice dice) {
    for (int round = 0; round < 1000; round++) {
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      for (int part = 0; part < 3; part++) {
        text.writeBytes(
            dice.text(12, "a", "\0", "é", "€", "😀", "x".repeat(15), "日".repeat(43))
                .getBytes(UTF_8));
        text.writeBytes(HexFormat.of().parseHex(dice.oneIn(4) ? dice.pick(INVALID) : ""));
      }
      byte[] bytes = text.toByteArray();
      int end = dice.oneIn(2) ? bytes.length : dice.between(0, bytes.length);
      ByteBuffer jdk = ByteBuffer.wrap(bytes, 0, end);
      boolean invalid = UTF_8.newDecoder().decode(jdk, CharBuffer.allocate(end), true).isError();
      assertThat(new Encoding().firstInvalid(Bytes.padded(bytes), 0, end))
          .as("%s: %s", dice, HexFormat.of().formatHex(bytes, 0, end))
          .isEqualTo(invalid ? jdk.position() : -1);
    }
  }

  @Seeded
  void namesTheLineOfAnInvalidByte(Dice dice) {
    for (int round = 0; round < 100; round++) {
      String lineEnd = dice.pick("\n", "\r\n", "\r");
      String before = rows(dice) + dice.pick("", "1,", "1,\"a\nb");
      ByteArrayOutputStream file = new ByteArrayOutputStream();
      file.writeBytes(before.replace("\n", lineEnd).getBytes(UTF_8));
      file.writeBytes(HexFormat.of().parseHex(dice.pick(INVALID)));
      file.writeBytes(dice.pick("", "\"\n2,b\n").replace("\n", lineEnd).getBytes(UTF_8));
      long line = 1 + before.chars().filter(c -> c == '\n').count();
      int range = dice.between(5, 400);
      int window = dice.between(8, 400);
      assertThatThrownBy(() -> Outcome.of(file.toByteArray(), PINNED, range, window), "%s", dice)
          .isInstanceOfSatisfying(
              BadFileException.class, e -> assertThat(e.line()).as("%s", dice).isEqualTo(line));
    }
  }

  @Seeded
  void aByteOrderMarkNamesTheEncoding(Dice dice) throws IOException {
    String text = rows(dice);
    Outcome plain = Outcome.of(text, PINNED, Outcome.WHOLE, Outcome.WHOLE);
    for (String name : new String[] {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"}) {
      byte[] marked = ("\uFEFF" + text).getBytes(Charset.forName(name));
      assertThat(Outcome.of(marked, PINNED, dice.between(5, 99), dice.between(8, 99)))
          .as("%s, %s", dice, name)
          .isEqualTo(plain);
    }
  }

  private static String rows(Dice dice) {
    return "id,name\n" + dice.text(30, "1,é\n", "2,\"two\nlines\"\n", "\n", "3,😀\n");
  }
}

package dev.sheaf.cli.reading;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.fixture.Workspace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Encodings and compression. */
class BytesTest extends Workspace {
  private static final String MARK = "\uFEFF";

  @Test
  void byteOrderMarksAreNotPartOfTheFirstName() {
    write("a.csv", MARK + "\"sku\",n\nq,1\n");
    write("b.csv", "sku,n\nr,2\n");
    write("c.csv", (MARK + "sku,n\r\né,3\r\n").getBytes(UTF_16LE));
    write("d.csv", (MARK + "sku\tn\n😎\t4\n").getBytes(UTF_16BE));
    load().ok();
    assertSchema("sku text, n integer");
    assertRows("q|1", "r|2", "é|3", "😎|4");
  }

  @Test
  void anotherEncodingFailsItsFileUntilItIsNamed() {
    write("a.csv", "id,t\n0,fine\n");
    write(
        "b.csv",
        (csv("id,t", 200_000, row -> row + ",plain text") + "-1,café\n").getBytes(ISO_8859_1));
    load().exits(3).says("b.csv:200002", "--encoding");
    assertRows("0|fine");
    load("--encoding", "windows-1252").ok();
    assertThat(total("count(*), min(t)")).isEqualTo("200002|café");
  }

  /** A cut sequence, an overlong form, a surrogate, a value past Unicode and a stray tail byte. */
  @ParameterizedTest
  @ValueSource(strings = {"\303", "\300\257", "\355\240\200", "\364\220\200\200", "\200"})
  void malformedUtf8IsNeverReplaced(String bytes) {
    write("a.csv", "id,t\n0,fine\n");
    write("b.csv", ("id,t\n1,x\n2,y" + bytes).getBytes(ISO_8859_1));
    load().exits(3).says("b.csv:3");
    assertRows("0|fine");
  }

  @Test
  void aByteThatTheGivenEncodingLacksIsNeverReplaced() {
    write("a.csv", "id,t\n0,fine\n");
    write("b.csv", "id,t\n1,\201\n".getBytes(ISO_8859_1));
    load("--encoding", "windows-1252").exits(3).says("b.csv");
    assertRows("0|fine");
  }

  @Test
  void everyMemberOfAGzipFileIsRead() {
    write("a.csv.gz", twoMembers());
    load().ok();
    assertColumn("n", "integer", "1", "2");
  }

  @Test
  void everyMemberIsReadFromAStreamThatTrickles() {
    InputStream trickle =
        new ByteArrayInputStream(twoMembers()) {
          @Override
          public synchronized int available() {
            return 0;
          }

          @Override
          public synchronized int read(byte[] buffer, int offset, int length) {
            return super.read(buffer, offset, Math.min(length, 1));
          }
        };
    sheaf(trickle, loadArguments("-")).ok();
    assertColumn("n", "integer", "1", "2");
  }

  private static byte[] twoMembers() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(gzip("n\n1\n"));
    bytes.writeBytes(gzip("2\n"));
    return bytes.toByteArray();
  }
}

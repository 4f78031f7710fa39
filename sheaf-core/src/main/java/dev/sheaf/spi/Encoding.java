package dev.sheaf.spi;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.schema.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/** Text is UTF-8, or what a byte-order mark or the user says. Nothing is guessed or replaced. */
public final class Encoding {
  /**
   * A stream's text as UTF-8. It gives all that comes before a bad byte of another charset, and
   * then throws; UTF-8 itself is for {@link #firstInvalid} to check.
   *
   * @param marked whether it starts with a byte-order mark, which is then its first three bytes
   */
  public record Text(InputStream utf8, Charset charset, boolean marked) {}

  private static final int LONGEST_MARK = 4;

  private static final int STEP = 256;

  private final CharsetDecoder utf8 = UTF_8.newDecoder();
  private final CharBuffer ignored = CharBuffer.allocate(STEP);

  /** True once checked text has held a NUL. */
  private boolean sawNul;

  public static Text open(InputStream in, Charset named) throws IOException {
    PushbackInputStream whole = new PushbackInputStream(in, LONGEST_MARK);
    byte[] first = whole.readNBytes(LONGEST_MARK);
    whole.unread(first);
    Charset marked = marked(first);
    Charset charset = marked == null ? named : marked;
    return new Text(
        charset.equals(UTF_8) ? whole : new Transcoder(whole, charset.newDecoder()),
        charset,
        marked != null);
  }

  public boolean sawNul() {
    return sawNul;
  }

  /** The charset that the first bytes of a file name, if they do. */
  private static @Nullable Charset marked(byte[] start) {
    int first = 0;
    for (int i = 0; i < LONGEST_MARK; i++) {
      first = first << 8 | (i < start.length ? start[i] & 0xFF : 1);
    }
    if (first == 0xFFFE0000 || first == 0x0000FEFF) {
      return Charset.forName(first == 0x0000FEFF ? "UTF-32BE" : "UTF-32LE");
    }
    return switch (first >>> 16) {
      case 0xFFFE -> UTF_16LE;
      case 0xFEFF -> UTF_16BE;
      default -> first >>> 8 == 0xEFBBBF ? UTF_8 : null;
    };
  }

  public static BadFileException undecodable(long line) {
    return new BadFileException(
        line,
        "the text is not valid in its encoding, which is UTF-8 unless one is named",
        "load this file with its encoding named, such as --encoding windows-1252");
  }

  /** The position of the first byte that is not UTF-8, or -1. Plain ASCII is passed over. */
  public int firstInvalid(byte[] data, int from, int to) {
    int at = from;
    while (at < to) {
      long a = Bytes.word(data, at);
      long b = Bytes.word(data, at + 8);
      if (((a | (a - Bytes.ONES) | b | (b - Bytes.ONES)) & Bytes.HIGH_BITS) == 0) {
        at += 16;
        continue;
      }
      while (at < to && data[at] > 0) {
        at++;
      }
      if (at < to && data[at] == 0) {
        sawNul = true;
        at++;
      } else if (at < to) {
        int end = at;
        for (int ascii = 0; end < to && end - at < STEP && ascii < 4 && data[end] != 0; end++) {
          ascii = data[end] > 0 ? ascii + 1 : 0;
        }
        ByteBuffer bytes = ByteBuffer.wrap(data, at, end - at);
        if (utf8.reset().decode(bytes, ignored.clear(), end - at < STEP || end == to).isError()) {
          return bytes.position();
        }
        at = bytes.position();
      }
    }
    return -1;
  }

  private static final class Transcoder extends BlockStream {
    private final CharsetDecoder decoder;
    private final ByteBuffer raw = ByteBuffer.allocate(16 << 10);
    private final CharBuffer text = CharBuffer.allocate(32 << 10);
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private CoderResult result = CoderResult.UNDERFLOW;
    private boolean atEnd;

    Transcoder(InputStream in, CharsetDecoder decoder) {
      super(in);
      this.decoder = decoder;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      while (!ready.hasRemaining()) {
        if (result.isError()) {
          result.throwException();
        } else if (atEnd) {
          return -1;
        }
        int read = in.read(raw.array(), raw.position(), raw.remaining());
        atEnd = read < 0;
        raw.position(raw.position() + Math.max(read, 0)).flip();
        result = decoder.decode(raw, text.clear(), atEnd);
        raw.compact();
        ready = ByteBuffer.wrap(text.flip().toString().getBytes(UTF_8));
      }
      int count = Math.min(length, ready.remaining());
      ready.get(into, offset, count);
      return count;
    }
  }
}

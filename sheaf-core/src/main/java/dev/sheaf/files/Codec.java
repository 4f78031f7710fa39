package dev.sheaf.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A kind of compression, and how it is known. No decoder is loaded until a file needs it. */
enum Codec {
  GZIP("gzip", ".gz", "\u001F\u008B"),
  BZIP2("bzip2", ".bz2", "BZh"),
  ZSTD("zstd", ".zst", "(\u00B5/\u00FD"),
  XZ("xz", ".xz", "\u00FD7zXZ\0"),
  LZ4("lz4", ".lz4", "\u0004\"M\u0018"),
  SNAPPY("snappy", ".sz", "\u00FF\u0006\0\0sNaPpY"),
  /** What snappy-java's own stream writes. */
  JAVA_SNAPPY("snappy", ".snappy", "\u0082SNAPPY\0"),
  /** Known only by its name, since it starts like text. */
  ZLIB("deflate", "", ""),
  HADOOP_SNAPPY("snappy", "", ""),
  HADOOP_LZ4("lz4", "", "");

  static final int HEAD_BYTES = 16;
  private static final Codec[] ALL = values();

  final String label;
  private final String suffix;
  private final String signature;

  Codec(String label, String suffix, String signature) {
    this.label = label;
    this.suffix = suffix;
    this.signature = signature;
  }

  static @Nullable Codec of(byte[] head, String name) {
    String start = new String(head, ISO_8859_1);
    if (start.isEmpty()) {
      return null;
    }
    for (Codec codec : ALL) {
      if (codec.signature.isEmpty()) {
        continue;
      }
      boolean signed = start.startsWith(codec.signature);
      if (signed && (codec != BZIP2 || isBzip2(start))) {
        return codec;
      } else if ((signed || codec.signature.startsWith(start)) && endsWith(name, codec.suffix)) {
        // Cut or damaged, as its decoder will say.
        return codec;
      }
    }
    if (head[0] == 'x' && endsWith(name, ".deflate") && isZlib(head)) {
      return ZLIB;
    }
    // A frame to skip, with which pzstd starts.
    if ((head[0] & 0xF0) == 0x50 && start.startsWith("*M\u0018", 1)) {
      return ZSTD;
    }
    return head[0] >= 0 && head[0] < 4 ? hadoop(head, name) : null;
  }

  private static boolean isZlib(byte[] head) {
    return head.length < 2 || ByteBuffer.wrap(head).getShort() % 31 == 0;
  }

  /** The signature is plain text, so this goes on to a byte of the first block that is not. */
  private static boolean isBzip2(String start) {
    return start.startsWith("\u0017rE8P\u0090", 4)
        || (start.startsWith("1AY&SY", 4) && (start.length() < 15 || start.charAt(14) < 7));
  }

  /**
   * Hadoop's blocks have no signature. They start with two lengths, before and after compression.
   * Below 64 KiB or at Hadoop's usual sizes those look like no text, in any encoding.
   */
  private static @Nullable Codec hadoop(byte[] head, String name) {
    boolean snappy = endsWith(name, ".snappy");
    boolean named = snappy || endsWith(name, ".lz4");
    if (head.length < 12) {
      return !named ? null : snappy ? HADOOP_SNAPPY : HADOOP_LZ4;
    }
    int plain = ByteBuffer.wrap(head).getInt(0);
    int packed = ByteBuffer.wrap(head).getInt(4);
    // UTF-16 has no letter below 9, and UTF-32 starts its third letter with a zero.
    boolean likely =
        plain > 0
            && plain < 9 << 16
            && packed > 0
            && packed <= plain + plain / 6 + 32
            && head[8] != 0;
    if (!named && !likely) {
      return null;
    }
    // A snappy chunk starts with its own length, which is the block's unless there are several.
    int length = 0;
    for (int at = 8, shift = 0; at < 12 && (at == 8 || head[at - 1] < 0); at++, shift += 7) {
      length |= (head[at] & 0x7F) << shift;
    }
    return snappy || (!named && length == plain) ? HADOOP_SNAPPY : HADOOP_LZ4;
  }

  private static boolean endsWith(String name, String suffix) {
    return name.toLowerCase(Locale.ROOT).endsWith(suffix);
  }

  /** True if undoing it costs several times what reading the content does. */
  boolean isSlow() {
    return this == BZIP2 || this == XZ;
  }

  /** The stream supports marks. */
  InputStream decoder(InputStream in, byte[] head) throws IOException {
    return switch (this) {
      case GZIP -> new GzipMembers(in);
      case ZLIB -> new ZlibStreams(in);
      case BZIP2 -> Decoders.bzip2(in);
      case ZSTD -> Decoders.zstd(in);
      case XZ -> Decoders.xz(in);
      case LZ4 -> Decoders.lz4(in, head);
      case SNAPPY, JAVA_SNAPPY, HADOOP_SNAPPY, HADOOP_LZ4 -> new Chunks(in, this);
    };
  }
}

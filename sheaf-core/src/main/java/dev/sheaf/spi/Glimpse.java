package dev.sheaf.spi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;

/**
 * What a file's kind is told from.
 *
 * @param name the file's path or name
 * @param extension in lower case, without the dot, and before any suffix of compression or rotation
 * @param start the first bytes of the content, decompressed, one character for each
 */
public record Glimpse(String name, String extension, String start) {
  private static final int BYTES = 1024;

  public static Glimpse of(Unit unit) throws IOException {
    try (InputStream in = unit.open(0)) {
      byte[] start = new byte[BYTES];
      int read = in.readNBytes(start, 0, BYTES);
      return new Glimpse(
          unit.name(), extension(unit.name()), new String(start, 0, read, ISO_8859_1));
    }
  }

  /** Gives {@code csv} for {@code a.CSV.1.gz}, and nothing for a name without a dot. */
  public static String extension(String path) {
    String name = uncompressed(path.substring(path.lastIndexOf('/') + 1));
    int end = name.length();
    while (end > 0 && Character.isDigit(name.charAt(end - 1))) {
      end--;
    }
    if (end > 0 && name.charAt(end - 1) == '.') {
      name = name.substring(0, end - 1);
    }
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  /** A path without the suffixes that compressors add. */
  public static String uncompressed(String path) {
    int dot = path.lastIndexOf('.');
    return switch (dot <= 0 ? "" : path.substring(dot + 1).toLowerCase(Locale.ROOT)) {
      case "gz", "gzip", "bz2", "zst", "zstd", "xz", "lz4", "sz", "snappy", "deflate" ->
          uncompressed(path.substring(0, dot));
      default -> path;
    };
  }
}

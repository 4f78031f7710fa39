package dev.sheaf.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/**
 * How the input is written, and so how the output will be.
 *
 * @param marked whether it starts with a byte-order mark
 * @param lineEnd that of its first line
 */
record TextStyle(Charset charset, boolean marked, String lineEnd) {
  /** Writes whole lines of UTF-8 in this encoding. */
  void write(byte[] utf8, int length, OutputStream out) throws IOException {
    if (charset.equals(StandardCharsets.UTF_8)) {
      out.write(utf8, 0, length);
    } else {
      out.write(new String(utf8, 0, length, StandardCharsets.UTF_8).getBytes(charset));
    }
  }
}

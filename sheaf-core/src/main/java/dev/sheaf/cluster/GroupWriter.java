package dev.sheaf.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.SheafException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * Writes the sorted lines, with the header between groups. A group is a run of lines with one name.
 */
final class GroupWriter {
  private final TextStyle style;
  private final OutputStream out;
  private final byte[] header;
  private final byte[] lineEnd;
  private final long maxRows;

  private byte[] buffer = new byte[256 << 10];
  private int used;
  private byte[] name = new byte[64];
  private int nameLength = -1;
  private long lines;
  private long groups;
  private long linesAtHeader;

  GroupWriter(ClusterJob job, TextStyle style, OutputStream out) {
    this.style = style;
    this.out = out;
    header = job.header().getBytes(UTF_8);
    lineEnd = style.lineEnd().getBytes(UTF_8);
    maxRows = job.maxRows();
    if (!style.charset().newEncoder().canEncode(job.header())) {
      throw SheafException.usage(
          "header: cannot be written in " + style.charset(),
          "use only characters of the input's encoding");
    }
  }

  /** Writes a line whose name is another range of the same array. */
  void write(byte[] data, int from, int to, int nameFrom, int nameTo) throws IOException {
    if (nameTo - nameFrom != nameLength
        || !Arrays.equals(data, nameFrom, nameTo, name, 0, nameLength)) {
      startGroup(data, nameFrom, nameTo);
    }
    put(data, from, to);
    lines++;
  }

  private void startGroup(byte[] data, int nameFrom, int nameTo) throws IOException {
    nameLength = nameTo - nameFrom;
    name = nameLength > name.length ? new byte[2 * nameLength] : name;
    System.arraycopy(data, nameFrom, name, 0, nameLength);
    if (groups++ == 0 && style.marked()) {
      out.write("\uFEFF".getBytes(style.charset()));
    }
    if (header.length > 0 && (lines == 0 || lines - linesAtHeader >= maxRows)) {
      put(header, 0, header.length);
      linesAtHeader = lines;
    }
  }

  private void put(byte[] data, int from, int to) throws IOException {
    int length = to - from;
    if (used + length + 2 > buffer.length) {
      flush();
      buffer = length + 2 > buffer.length ? new byte[length + 2] : buffer;
    }
    System.arraycopy(data, from, buffer, used, length);
    used += length;
    buffer[used] = lineEnd[0];
    buffer[used + 1] = '\n';
    used += lineEnd.length;
  }

  private void flush() throws IOException {
    style.write(buffer, used, out);
    used = 0;
  }

  void finish() throws IOException {
    flush();
    out.flush();
  }

  long lines() {
    return lines;
  }

  long groups() {
    return groups;
  }
}

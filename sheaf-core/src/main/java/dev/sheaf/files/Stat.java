package dev.sheaf.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * What the file system says of a path, without following a link.
 *
 * @param changed when the file was last written, renamed or touched. Unlike the modified time, no
 *     copy tool can set it back.
 */
record Stat(Kind kind, long size, FileTime written, FileTime changed) {
  enum Kind {
    FILE,
    FOLDER,
    LINK,
    OTHER
  }

  private static final boolean UNIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

  static Stat of(Path path) throws IOException {
    if (!UNIX) {
      var basic = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      Kind kind =
          basic.isRegularFile()
              ? Kind.FILE
              : basic.isDirectory() ? Kind.FOLDER : basic.isSymbolicLink() ? Kind.LINK : Kind.OTHER;
      return new Stat(kind, basic.size(), basic.lastModifiedTime(), basic.creationTime());
    }
    Map<String, Object> unix =
        Files.readAttributes(
            path, "unix:mode,size,lastModifiedTime,ctime", LinkOption.NOFOLLOW_LINKS);
    Kind kind =
        switch ((int) requireNonNull(unix.get("mode")) & 0xF000) {
          case 0x8000 -> Kind.FILE;
          case 0x4000 -> Kind.FOLDER;
          case 0xA000 -> Kind.LINK;
          default -> Kind.OTHER;
        };
    return new Stat(
        kind,
        (long) requireNonNull(unix.get("size")),
        (FileTime) requireNonNull(unix.get("lastModifiedTime")),
        (FileTime) requireNonNull(unix.get("ctime")));
  }

  /** To the microsecond, as targets store it. */
  Instant modified() {
    Instant exact = written.toInstant();
    return Instant.ofEpochSecond(exact.getEpochSecond(), exact.getNano() / 1000 * 1000L);
  }

  String version() {
    return size + "-" + written.to(TimeUnit.NANOSECONDS) + "-" + changed.to(TimeUnit.NANOSECONDS);
  }
}

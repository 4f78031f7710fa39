package dev.sheaf.bench;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Sheaf's command line inside this JVM, for when thousands of starts would take too long. Never
 * used for timing. Create, use and close it on one thread.
 */
final class InProcessSheaf implements AutoCloseable {
  /** An exit status and what went to standard error. An exception counts as status 1. */
  record Outcome(int status, String errors) {}

  private final ClassLoader previous = Thread.currentThread().getContextClassLoader();
  private final URLClassLoader loader;

  InProcessSheaf(Path jarFolder) throws IOException {
    List<URL> jars = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(jarFolder, "*.jar")) {
      for (Path file : files) {
        jars.add(file.toUri().toURL());
      }
    }
    // The platform loader as parent hides this module's libraries from Sheaf.
    loader = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    // ServiceLoader looks for Sheaf's formats and targets there.
    Thread.currentThread().setContextClassLoader(loader);
  }

  Outcome run(List<String> args) throws IOException {
    var errors = new ByteArrayOutputStream();
    try {
      Object status =
          loader
              .loadClass("dev.sheaf.cli.Main")
              .getMethod(
                  "run", String[].class, InputStream.class, PrintStream.class, PrintStream.class)
              .invoke(
                  null,
                  args.toArray(String[]::new),
                  InputStream.nullInputStream(),
                  new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8),
                  new PrintStream(errors, true, StandardCharsets.UTF_8));
      return new Outcome(
          (Integer) Objects.requireNonNull(status), errors.toString(StandardCharsets.UTF_8));
    } catch (InvocationTargetException e) {
      return new Outcome(1, String.valueOf(e.getCause()));
    } catch (ReflectiveOperationException e) {
      throw new IOException("cannot call Sheaf's command line: " + e, e);
    }
  }

  @Override
  public void close() throws IOException {
    Thread.currentThread().setContextClassLoader(previous);
    loader.close();
  }
}

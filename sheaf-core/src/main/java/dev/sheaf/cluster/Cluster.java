package dev.sheaf.cluster;

import dev.sheaf.SheafException;
import dev.sheaf.files.Compression;
import dev.sheaf.spi.BadFileException;
import dev.sheaf.spi.FileFailure;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.ZipException;

/**
 * A {@link ClusterJob} that has been checked, and can be run on any number of streams, also at
 * once.
 */
public final class Cluster {
  static final int THREADS = Math.min(Runtime.getRuntime().availableProcessors(), 8);

  /**
   * What a run did.
   *
   * @param written lines, not counting headers
   * @param firstUnmatched the number of the first line without a key, or 0
   */
  public record Result(long read, long written, long groups, long unmatched, long firstUnmatched) {}

  private final ClusterJob job;
  private final Supplier<KeyFinder> finders;
  private final Sorter sorter;

  /**
   * Checks the expression, its groups and the statement.
   *
   * @throws SheafException if one of them is wrong
   */
  public Cluster(ClusterJob job) {
    this(job, true);
  }

  /** Without shortcuts, every line goes through the regex and every statement through SQL. */
  Cluster(ClusterJob job, boolean shortcuts) {
    this.job = job;
    if (!Files.isDirectory(job.tempDir())) {
      throw SheafException.usage(
          job.tempDir() + ": no such folder", "give --temp-dir a folder that exists");
    }
    Supplier<KeyFinder> regex = RegexFinder.compile(job.expression(), job.groups());
    Optional<FirstTry> firstTry =
        shortcuts ? FirstTry.of(job.expression(), job.groups()) : Optional.empty();
    finders = firstTry.isEmpty() ? regex : () -> firstTry.get().orElse(regex.get());
    Query query = new Query(job.statement());
    Optional<List<Query.Term>> order =
        shortcuts ? query.plainOrder(job.keyColumns()) : Optional.empty();
    sorter = order.isPresent() ? new DirectSorter(job, order.get()) : new SqlSorter(job, query);
  }

  /** How the lines will be sorted, in words. */
  public String method() {
    return sorter.description();
  }

  /** Reads all of the input, which may be compressed, before it writes. Closes neither stream. */
  public Result run(InputStream in, OutputStream out) {
    return run("input", in, out, OutputStream.nullOutputStream());
  }

  /**
   * The same, keeping the lines without a key.
   *
   * @param name what errors call the input
   */
  public Result run(String name, InputStream in, OutputStream out, OutputStream unmatched) {
    try {
      LineReader lines = new LineReader(Compression.content(in), job, finders, unmatched);
      GroupWriter writer = new GroupWriter(job, lines.style(), out);
      sorter.sort(lines, writer);
      writer.finish();
      return lines.finish(writer);
    } catch (IOException e) {
      throw failure(name, e);
    } catch (UncheckedIOException e) {
      throw failure(name, e.getCause() == null ? new IOException(e) : e.getCause());
    }
  }

  private static SheafException failure(String name, IOException cause) {
    FileFailure failure = FileFailure.of(name, cause);
    boolean ofInput =
        cause instanceof BadFileException
            || cause instanceof EOFException
            || cause instanceof ZipException;
    return ofInput
        ? SheafException.failed(
            failure.message(), cause instanceof BadFileException ? failure.hint() : "", cause)
        : SheafException.failed(
            name + ": " + cause.getMessage(),
            "check the free space for the output, and in --temp-dir",
            cause);
  }
}

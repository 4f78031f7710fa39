package dev.sheaf.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Writes a dataset's files. Each has its own seed, so they are written in parallel. */
final class Generator {
  /** Raise this when the same recipe gives other bytes, so that cached files are written again. */
  static final int VERSION = 1;

  private static final long SEED = 20_240_101;
  private static final int FIRST_DAY = (int) LocalDate.of(2022, 1, 1).toEpochDay();
  private static final int DAYS = 1_000;

  private Generator() {}

  static String pattern(Dataset dataset) {
    return "export_*" + dataset.format().extension;
  }

  static String name(Dataset dataset, int file) {
    return pattern(dataset).replace("*", String.format(Locale.ROOT, "%05d", file));
  }

  static Totals write(Dataset dataset, Path folder) {
    return IntStream.range(0, dataset.files())
        .parallel()
        .mapToObj(file -> write(dataset, folder, file))
        .reduce(new Totals(Map.of()), Totals::plus);
  }

  private static Totals write(Dataset dataset, Path folder, int file) {
    Path path = folder.resolve(name(dataset, file));
    try (OutputStream raw = Files.newOutputStream(path);
        OutputStream out =
            dataset.format() == Format.GZIP ? new GZIPOutputStream(raw, 1 << 16) : raw) {
      return writeRows(dataset, file, new RowWriter(out, dataset.format()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Totals writeRows(Dataset dataset, int file, RowWriter out) throws IOException {
    List<Column> columns = dataset.shapeOf(file);
    int width = columns.size();
    for (int i = 0; i < width; i++) {
      out.text(columns.get(i).name());
      out.endField(i, width);
    }
    var random = new SplittableRandom(SEED + file);
    int exportDay = FIRST_DAY + file * DAYS / dataset.files();
    long first = (long) file * dataset.rowsPerFile();
    long[] sums = new long[width];
    for (int n = 0; n < dataset.rowsPerFile(); n++) {
      var row = new Column.Row(first + n, exportDay);
      for (int i = 0; i < width; i++) {
        sums[i] += columns.get(i).values().write(out, random, row);
        out.endField(i, width);
      }
    }
    out.flush();

    Map<String, Long> totals = new HashMap<>();
    totals.put("count(*)", (long) dataset.rowsPerFile());
    for (int i = 0; i < width; i++) {
      totals.put(columns.get(i).sum(), sums[i]);
    }
    return new Totals(totals);
  }
}

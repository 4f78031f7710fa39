package dev.sheaf.load;

import static java.util.Objects.requireNonNull;

import dev.sheaf.load.Design.Mapping;
import dev.sheaf.schema.Batch;
import dev.sheaf.schema.Cells;
import dev.sheaf.schema.Column;
import dev.sheaf.schema.Grammar;
import dev.sheaf.schema.Limits;
import dev.sheaf.spi.BadFileException;
import dev.sheaf.spi.FileFailure;
import dev.sheaf.spi.Reject;
import dev.sheaf.spi.Rows;
import dev.sheaf.spi.Split;
import dev.sheaf.spi.Tasks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The stage stage: the rows of a run, for a target to pull. Closing it drops the rejects. */
final class Stager implements Rows, AutoCloseable {
  /** Below this, one thread is as fast, and keeps the rows in the order of the files. */
  private static final long PARALLEL_BYTES = 6 << 20;

  private static final int SAMPLED_SPLITS = 4;

  private record Work(Tracked file, Mapping mapping, Split split) {}

  final RejectLog rejects;

  /** Files that could not be read as they were learned. If there are any, the rows are void. */
  final Map<Tracked, FileFailure> failures = new ConcurrentHashMap<>();

  private final Design design;
  private final Grammar grammar;
  private final Limits limits;
  private final Tasks tasks;
  private final List<Work> work = new ArrayList<>();
  private final AtomicInteger next = new AtomicInteger();
  private final Queue<SplitCursor> cursors = new ConcurrentLinkedQueue<>();
  private long bytes;

  Stager(Design design, Grammar grammar, Limits limits, Tasks tasks) {
    this.design = design;
    this.grammar = grammar;
    this.limits = limits;
    this.tasks = tasks;
    rejects = new RejectLog(limits.storesNul());
  }

  void add(Tracked file, Mapping mapping) {
    file.rows.set(0);
    file.rejected.set(0);
    List<Split> splits =
        file.stored != null
            ? List.of(file.stored)
            : file.partial
                ? List.of(requireNonNull(requireNonNull(file.lesson).survey()).recent())
                : requireNonNull(file.lesson).splits();
    for (Split split : splits) {
      work.add(new Work(file, mapping, split));
      bytes += split.bytes();
    }
  }

  long bytes() {
    return bytes;
  }

  @Override
  public List<Column> columns() {
    return design.staged();
  }

  @Override
  public int parallelism() {
    return bytes < PARALLEL_BYTES ? 1 : Math.clamp(work.size(), 1, Workers.THREADS);
  }

  @Override
  public Cursor cursor() {
    SplitCursor cursor = new SplitCursor();
    cursors.add(cursor);
    return cursor;
  }

  @Override
  public List<Passage> passages() {
    List<Passage> passages = new ArrayList<>();
    for (Work item : work) {
      Lesson lesson = item.file.lesson;
      if (lesson != null
          && lesson.survey() != null
          && lesson.rejected() == 0
          && item.mapping.stored().bindings().stream()
              .allMatch(binding -> binding.condition().isEmpty())) {
        passages.add(
            new Passage(item.split, cells(item.mapping), item.file.source, () -> claim(item)));
      }
    }
    return passages;
  }

  private List<Integer> cells(Mapping mapping) {
    Map<String, Integer> cells = new HashMap<>(Map.of(design.lineage().source(), Passage.LABEL));
    mapping
        .conversions()
        .forEach(conversion -> cells.put(conversion.column().name(), conversion.cell()));
    return design.staged().stream()
        .map(column -> cells.getOrDefault(column.name(), Passage.NULL))
        .toList();
  }

  private LongConsumer claim(Work item) {
    work.removeIf(other -> other.file.equals(item.file));
    return rows -> {
      item.file.rows.addAndGet(rows);
      tasks.advance(item.split.bytes());
    };
  }

  @Override
  public void sample(Consumer<Batch> viewer) {
    RowConverter converter = new RowConverter(design, grammar, limits);
    Split.Rejects ignored = (line, reason, raw) -> {};
    int step = Math.max(1, work.size() / SAMPLED_SPLITS);
    for (int i = step / 2; i < work.size(); i += step) {
      Work item = work.get(i);
      converter.start(item.file, item.mapping, ignored);
      try (Cells cells = Cells.take();
          Split.Reader reader = item.split.open(cells, ignored)) {
        if (reader.next()) {
          viewer.accept(converter.convert(cells));
        }
      } catch (IOException e) {
        // Staging will meet the same failure, and report it.
      }
    }
  }

  /**
   * After a writer has failed: finds the files that changed under it, and may have been the cause.
   */
  void findChangedFiles() {
    for (Work item : work) {
      if (item.file.stored == null && !requireNonNull(item.file.unit).isCurrent()) {
        failures.putIfAbsent(
            item.file, FileFailure.of(item.file.source, BadFileException.changed()));
      }
    }
  }

  /** What the conversions did that the user should know. */
  List<String> notices() {
    List<String> notices = new ArrayList<>();
    List<String> counts = new ArrayList<>();
    for (int position = 0; position < design.staged().size(); position++) {
      long words = 0;
      for (SplitCursor cursor : cursors) {
        words += cursor.converter.nullWords[position];
      }
      if (words > 0) {
        counts.add(words + " in " + design.staged().get(position).name());
      }
    }
    if (!counts.isEmpty()) {
      notices.add("words like NA and NULL were read as NULL: " + Words.some(counts));
    }
    long nuls = cursors.stream().mapToLong(cursor -> cursor.converter.strippedValues).sum();
    if (nuls > 0) {
      notices.add(
          "NUL characters, which the target cannot store, were removed from "
              + Words.count(nuls, "value"));
    }
    return notices;
  }

  @Override
  public void close() {
    cursors.forEach(SplitCursor::close);
    rejects.close();
  }

  private final class SplitCursor implements Cursor {
    private final RowConverter converter = new RowConverter(design, grammar, limits);
    private final Cells cells = Cells.take();
    private Split.@Nullable Reader reader;
    private @Nullable Work current;
    private boolean closed;

    @Override
    public @Nullable Batch next() {
      while (true) {
        if (current == null) {
          int index = next.getAndIncrement();
          if (index >= work.size()) {
            return null;
          }
          current = work.get(index);
        }
        Work item = current;
        try {
          Batch batch = read(item);
          if (batch != null && batch.rows() > 0) {
            item.file.rows.addAndGet(batch.rows());
            tasks.advance(0);
            return batch;
          } else if (batch == null) {
            finish();
            tasks.advance(item.split.bytes());
          }
        } catch (IOException e) {
          failures.putIfAbsent(item.file, FileFailure.of(item.file.source, e));
          finish();
        }
      }
    }

    private @Nullable Batch read(Work item) throws IOException {
      if (reader == null) {
        Split.Rejects sink =
            (line, reason, raw) -> {
              Reject reject = new Reject(item.file.source, line, reason, raw);
              item.file.rejected.addAndGet(reject.isData() ? 1 : 0);
              rejects.add(reject);
            };
        converter.start(item.file, item.mapping, sink);
        reader = item.split.open(cells, sink);
      }
      return reader.next() ? converter.convert(cells) : null;
    }

    private void finish() {
      try {
        if (reader != null) {
          reader.close();
        }
      } catch (IOException e) {
        // All that was wanted of the file has been read.
      }
      reader = null;
      current = null;
    }

    @Override
    public synchronized void close() {
      if (!closed) {
        closed = true;
        finish();
        cells.close();
      }
    }
  }
}

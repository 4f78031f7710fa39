package dev.sheaf.load;

import static java.util.Objects.requireNonNull;

import dev.sheaf.schema.Cells;
import dev.sheaf.schema.Column;
import dev.sheaf.schema.ColumnLearner;
import dev.sheaf.schema.Findings;
import dev.sheaf.schema.Grammar;
import dev.sheaf.schema.Profile;
import dev.sheaf.schema.Shape;
import dev.sheaf.schema.Traits;
import dev.sheaf.schema.Type;
import dev.sheaf.schema.Values;
import dev.sheaf.spi.ColumnRecord;
import dev.sheaf.spi.Lineage;
import dev.sheaf.spi.Session;
import dev.sheaf.spi.Split;
import dev.sheaf.spi.StoredShape;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a file that cannot be read again, fetched from the table as text. They then go
 * through the same conversions as a file's. Unlike other splits, this one works only in its own
 * process.
 */
final class StoredRows implements Split {
  private static final long serialVersionUID = 1;
  private static final int BATCH_BYTES = 256 << 10;

  /** The shape that the ledger will keep for the file. */
  Shape shape;

  Instant modified;

  private final transient Spool spool;
  private final StoredShape stored;
  private long start;
  private long rows;

  private StoredRows(Spool spool, StoredShape stored, Instant modified) {
    this.spool = spool;
    this.stored = stored;
    this.modified = modified;
    shape = stored.shape();
  }

  /** Gives each file its stored rows. */
  static void fetch(
      List<Tracked> files,
      Function<Tracked, StoredShape> shapes,
      Baseline baseline,
      Session session,
      Spool spool) {
    Map<String, Tracked> bySource = new HashMap<>();
    for (Tracked file : files) {
      bySource.put(requireNonNull(file.record).source(), file);
      file.stored = new StoredRows(spool, shapes.apply(file), file.record.modified());
    }
    List<Column> columns = new ArrayList<>();
    Map<String, Integer> positions = new HashMap<>();
    for (ColumnRecord column : baseline.columns()) {
      positions.put(column.name(), Lineage.OF_FILES.columns().size() + columns.size());
      columns.add(new Column(column.name(), column.type()));
    }
    session
        .history()
        .readRows(
            baseline.lineage(),
            bySource.keySet(),
            columns,
            row -> {
              Tracked file =
                  row.getFirst() instanceof String source ? bySource.get(source) : files.getFirst();
              requireNonNull(requireNonNull(file).stored).add(row, positions);
            });
    spool.position();
  }

  private void add(List<@Nullable Object> row, Map<String, Integer> positions) {
    if (rows++ == 0) {
      start = spool.position();
      modified = row.get(2) instanceof Instant loaded ? loaded : modified;
    }
    List<@Nullable String> texts = new ArrayList<>();
    for (int cell = 0; cell < stored.bindings().size(); cell++) {
      Integer position = positions.get(stored.bindings().get(cell).column());
      Object value = position == null ? null : row.get(position);
      texts.add(value == null ? null : print(value, stored.shape().profiles().get(cell)));
    }
    texts.add(Long.toString(row.get(1) instanceof Long index ? index : rows));
    spool.write(texts);
  }

  /** As near to what the file wrote as its profile tells: without what widening added. */
  private static String print(Object value, Profile profile) {
    if (value instanceof BigDecimal decimal) {
      BigDecimal shortest = decimal.stripTrailingZeros();
      int least =
          profile.has(Traits.EITHER_POINT | Traits.EITHER_COMMA) && profile.scale() == 0
              ? 0
              : Math.min(profile.leastScale(), profile.scale());
      return Values.text(shortest.setScale(Math.max(shortest.scale(), least)));
    } else if (value instanceof Boolean flag && Traits.family(profile.traits()) == Traits.NUMBER) {
      return flag ? "1" : "0";
    } else if (value instanceof LocalDateTime time
        && !profile.has(Traits.TIMESTAMP | Traits.TEXT)) {
      return Values.text(time.toLocalDate());
    }
    return Values.text(value);
  }

  /** Learns again, under a new grammar, the columns that are stored as the file had them. */
  void relearn(Grammar grammar, Baseline baseline) {
    Map<String, Type> types = new HashMap<>();
    baseline.columns().forEach(column -> types.put(column.name(), column.type()));
    List<ColumnLearner> learners =
        shape.headers().stream().map(header -> new ColumnLearner(grammar, header)).toList();
    try (Cells cells = Cells.take()) {
      Spool.Reader reader = spool.read(start);
      for (long left = rows; left > 0; left -= cells.rows) {
        fill(cells, reader, left);
        for (int cell = 0; cell < learners.size(); cell++) {
          learners.get(cell).learn(cells, cell, 0, cells.rows);
        }
      }
    }
    List<Findings> findings = learners.stream().map(ColumnLearner::findings).toList();
    List<Profile> profiles =
        new ArrayList<>(Shape.of("", shape.headers(), findings, grammar).profiles());
    for (int cell = 0; cell < profiles.size(); cell++) {
      StoredShape.Binding binding = stored.bindings().get(cell);
      Type type = types.get(binding.column());
      boolean plain =
          Type.INTEGER.equals(type) && !shape.profiles().get(cell).has(Traits.RESPELLED);
      if (type == null
          || binding.reprinted()
          || shape.profiles().get(cell).has(Traits.DECLARED)
          || !(type.isText() || plain)) {
        profiles.set(cell, shape.profiles().get(cell));
      }
    }
    shape = new Shape(shape.layout(), shape.headers(), profiles);
  }

  private static void fill(Cells cells, Spool.Reader reader, long left) {
    cells.clear();
    do {
      List<@Nullable String> row = reader.next();
      cells.index[cells.rows] = Long.parseLong(requireNonNull(row.removeLast()));
      cells.line[cells.rows] = cells.index[cells.rows] + 1;
      cells.add(row);
    } while (cells.rows < Math.min(left, Cells.MAX_ROWS)
        && cells.rawEnd[cells.rows - 1] < BATCH_BYTES);
  }

  @Override
  public long bytes() {
    return 0;
  }

  @Override
  public Reader open(Cells cells, Rejects rejects) {
    Spool.Reader reader = spool.read(start);
    return new Reader() {
      private long left = rows;

      @Override
      public boolean next() {
        if (left == 0) {
          return false;
        }
        fill(cells, reader, left);
        left -= cells.rows;
        return true;
      }

      @Override
      public void close() {}
    };
  }
}

package dev.sheaf.sql.duckdb;

import static java.util.Objects.requireNonNull;

import dev.sheaf.schema.Column;
import dev.sheaf.schema.Type;
import dev.sheaf.spi.Rows;
import dev.sheaf.sql.Db;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.jspecify.annotations.Nullable;

/**
 * Rows as a table function, which DuckDB's own threads pull from. Twice as fast as its appender.
 */
public final class RowsFunction implements DuckDBTableFunction<Boolean, Boolean, ChunkWriter> {
  private static final AtomicLong FUNCTIONS = new AtomicLong();

  private final List<Column> columns;
  private final @Nullable ClassLoader caller = Thread.currentThread().getContextClassLoader();
  private final Queue<ChunkWriter> writers = new ConcurrentLinkedQueue<>();

  /** Dropped after use, since the database keeps the function for as long as it is open. */
  private volatile @Nullable Rows rows;

  /** DuckDB passes on only an exception's text. */
  private volatile @Nullable Throwable failure;

  private RowsFunction(Rows rows) {
    this.rows = rows;
    columns = rows.columns();
  }

  public static void insert(Db db, String table, Rows rows) throws SQLException {
    RowsFunction function = new RowsFunction(rows);
    String name = "sheaf_rows_" + FUNCTIONS.incrementAndGet();
    try (var builder = DuckDBFunctions.tableFunction()) {
      builder.withName(name).withFunction(function).register(db.connection());
    }
    StringJoiner values = new StringJoiner(", ");
    for (int i = 0; i < rows.columns().size(); i++) {
      // The driver has no vectors of times or of binary.
      values.add(
          switch (rows.columns().get(i).type().kind()) {
            case TIME -> "TIME '00:00:00' + to_microseconds(c" + i + ")";
            case BINARY -> "unhex(c" + i + "[3:])";
            default -> "c" + i;
          });
    }
    try {
      db.execute(
          "INSERT INTO "
              + table
              + " ("
              + Db.names(rows.columns())
              + ") SELECT "
              + values
              + " FROM "
              + name
              + "()");
    } catch (SQLException e) {
      if (function.failure instanceof RuntimeException unchecked) {
        throw unchecked;
      } else if (function.failure instanceof Error error) {
        throw error;
      }
      throw e;
    } finally {
      function.writers.forEach(ChunkWriter::close);
      function.writers.clear();
      function.rows = null;
    }
  }

  @Override
  public Boolean bind(DuckDBTableFunctionBindInfo info) throws SQLException {
    for (int i = 0; i < columns.size(); i++) {
      try (DuckDBLogicalType type = logicalType(columns.get(i).type())) {
        info.addResultColumn("c" + i, type);
      }
    }
    return true;
  }

  private static DuckDBLogicalType logicalType(Type type) throws SQLException {
    return switch (type.kind()) {
      case DECIMAL ->
          DuckDBLogicalType.decimal(Math.max(type.precision(), Type.SHORT_DIGITS), type.scale());
      case EMPTY, TEXT, BINARY, UUID, JSON -> DuckDBLogicalType.of(DuckDBColumnType.VARCHAR);
      case BOOLEAN -> DuckDBLogicalType.of(DuckDBColumnType.BOOLEAN);
      case INTEGER, TIME -> DuckDBLogicalType.of(DuckDBColumnType.BIGINT);
      case DOUBLE -> DuckDBLogicalType.of(DuckDBColumnType.DOUBLE);
      case DATE -> DuckDBLogicalType.of(DuckDBColumnType.DATE);
      case TIMESTAMP -> DuckDBLogicalType.of(DuckDBColumnType.TIMESTAMP);
      case TIMESTAMPTZ -> DuckDBLogicalType.of(DuckDBColumnType.TIMESTAMP_WITH_TIME_ZONE);
    };
  }

  @Override
  public Boolean init(DuckDBTableFunctionInitInfo info) {
    info.setMaxThreads(Math.max(1, requireNonNull(rows).parallelism()));
    return true;
  }

  @Override
  public ChunkWriter localInit(DuckDBTableFunctionInitInfo info) {
    Rows all = requireNonNull(rows);
    boolean readsAhead = LoadSettings.threads(all) < all.parallelism();
    ChunkWriter writer = new ChunkWriter(readsAhead ? new ReadAhead(all) : all.cursor(), columns);
    writers.add(writer);
    return writer;
  }

  @Override
  public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk) {
    // DuckDB's threads come without one, and libraries look for their resources through it.
    Thread.currentThread().setContextClassLoader(caller);
    try {
      return info.<ChunkWriter>getLocalInitData().fill(chunk);
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }
}

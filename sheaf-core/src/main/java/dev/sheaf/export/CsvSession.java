package dev.sheaf.export;

import static java.util.Objects.requireNonNull;

import dev.sheaf.SheafException;
import dev.sheaf.files.WholeFile;
import dev.sheaf.schema.Batch;
import dev.sheaf.schema.Column;
import dev.sheaf.spi.Change;
import dev.sheaf.spi.ColumnChange;
import dev.sheaf.spi.Reject;
import dev.sheaf.spi.Rows;
import dev.sheaf.spi.Session;
import dev.sheaf.spi.TableState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes an export under a hidden name, in the order of the files, and then renames it. */
final class CsvSession implements Session {

  private final String given;
  private final Path file;
  private final Path rejects;
  private @Nullable WholeFile draft;
  private final CsvText.Formulas formulas;
  private final char delimiter;
  private List<String> notices = List.of();

  CsvSession(String given, Path file, Path rejects, CsvText.Formulas formulas, char delimiter) {
    this.delimiter = delimiter;
    this.formulas = formulas;
    this.given = given;
    this.file = file;
    this.rejects = rejects;
  }

  @Override
  public TableState state() {
    return TableState.ABSENT;
  }

  @Override
  public List<String> describe(List<Column> columns, List<ColumnChange> changes) {
    return List.of();
  }

  @Override
  public Fragment stage(Rows rows) {
    close();
    try (Rows.Cursor cursor = rows.cursor()) {
      draft = new WholeFile(file);
      CsvText csv = new CsvText(draft.stream(), formulas, delimiter);
      if (!rows.columns().isEmpty()) {
        csv.row(rows.columns().stream().map(Column::name).toList());
      }
      BatchPrinter printer = new BatchPrinter(rows.columns(), csv);
      for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
        printer.print(batch);
      }
      csv.flush();
      notices = csv.notices();
      return new Fragment(given, rows.columns());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public Committed commit(Change change) {
    try {
      if (change.rejects().iterator().hasNext()) {
        writeRejects(change.rejects());
      } else {
        Files.deleteIfExists(rejects);
      }
      requireNonNull(draft).commit();
      return new Committed(0, given + ".rejects", notices);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private void writeRejects(Iterable<Reject> all) throws IOException {
    try (WholeFile whole = new WholeFile(rejects)) {
      CsvText csv = new CsvText(whole.stream(), formulas, delimiter);
      csv.row(List.of("source", "line", "reason", "raw"));
      for (Reject reject : all) {
        csv.row(List.of(reject.source(), reject.line(), reject.reason(), reject.raw()));
      }
      csv.flush();
      whole.commit();
    }
  }

  private SheafException failure(IOException cause) {
    return SheafException.failed(
        given + ": cannot be written: " + cause.getMessage(),
        "check the folder's permissions and free space",
        cause);
  }

  @Override
  public void close() {
    try {
      if (draft != null) {
        draft.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }
}

package dev.sheaf.export;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import dev.sheaf.SheafException;
import dev.sheaf.schema.Batch;
import dev.sheaf.schema.Column;
import dev.sheaf.schema.Values;
import dev.sheaf.schema.Vector;
import dev.sheaf.spi.Change;
import dev.sheaf.spi.ColumnChange;
import dev.sheaf.spi.Reject;
import dev.sheaf.spi.Rows;
import dev.sheaf.spi.Session;
import dev.sheaf.spi.TableState;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Writes an export under a hidden name, in the order of the files, and then renames it. */
final class CsvSession implements Session {
  private interface Content {
    void write(CsvText csv) throws IOException;
  }

  private final String given;
  private final Path file;
  private final Path rejects;
  private final List<Path> drafts = new ArrayList<>();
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
    try (Rows.Cursor cursor = rows.cursor()) {
      Path draft =
          draft(
              csv -> {
                if (!rows.columns().isEmpty()) {
                  csv.row(rows.columns().stream().map(Column::name).toList());
                }
                for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                  write(batch, rows.columns(), csv);
                }
                notices = csv.notices();
              });
      return new Fragment(draft.toString(), rows.columns());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static void write(Batch batch, List<Column> columns, CsvText csv) throws IOException {
    for (int row = 0; row < batch.rows(); row++) {
      for (int column = 0; column < columns.size(); column++) {
        Vector vector = batch.columns().get(column);
        int at = vector instanceof Vector.Constant ? 0 : row;
        vector = vector instanceof Vector.Constant constant ? constant.value() : vector;
        if (vector instanceof Vector.Texts texts && !texts.isNull(at)) {
          csv.text(texts.data(), texts.starts()[at], texts.ends()[at]);
        } else {
          csv.value(Values.get(vector, columns.get(column).type(), at));
        }
      }
      csv.endRow();
    }
  }

  private Path draft(Content content) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    Path draft = file.resolveSibling(".sheaf-" + UUID.randomUUID() + ".part");
    drafts.add(draft);
    draft.toFile().deleteOnExit();
    try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
      if (Files.exists(file)
          && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
      }
      CsvText csv = new CsvText(out, formulas, delimiter);
      content.write(csv);
      csv.flush();
      out.getFD().sync();
    }
    return draft;
  }

  @Override
  public Committed commit(Change change) {
    try {
      if (change.rejects().iterator().hasNext()) {
        Files.move(draft(csv -> writeRejects(change.rejects(), csv)), rejects, ATOMIC_MOVE);
      } else {
        Files.deleteIfExists(rejects);
      }
      Files.move(Path.of(change.rows().name()), file, ATOMIC_MOVE);
      return new Committed(0, given + ".rejects", notices);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static void writeRejects(Iterable<Reject> all, CsvText csv) throws IOException {
    csv.row(List.of("source", "line", "reason", "raw"));
    for (Reject reject : all) {
      csv.row(List.of(reject.source(), reject.line(), reject.reason(), reject.raw()));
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
    drafts.forEach(draft -> draft.toFile().delete());
  }
}

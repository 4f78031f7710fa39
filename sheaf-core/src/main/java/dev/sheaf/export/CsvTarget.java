package dev.sheaf.export;

import dev.sheaf.SheafException;
import dev.sheaf.schema.Limits;
import dev.sheaf.spi.Session;
import dev.sheaf.spi.Snapshot;
import dev.sheaf.spi.TableName;
import dev.sheaf.spi.Target;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A plain export, with no ledger. Its rejects go to a second file beside it. */
final class CsvTarget implements Target {
  private final String given;
  private final Path file;
  private final Path rejects;
  private final CsvText.Formulas formulas;
  private final char delimiter;

  CsvTarget(String path, CsvText.Formulas formulas, char delimiter) {
    this.delimiter = delimiter;
    this.formulas = formulas;
    given = path;
    try {
      file = new File(path).getCanonicalFile().toPath();
    } catch (IOException e) {
      throw SheafException.failed(path + ": " + e.getMessage(), "", e);
    }
    rejects = Path.of(file + ".rejects");
  }

  @Override
  public String description() {
    return given;
  }

  @Override
  public Limits limits() {
    return Limits.NONE;
  }

  @Override
  public boolean keepsLedger() {
    return false;
  }

  @Override
  public boolean owns(String location) {
    return location.equals(file.toString()) || location.equals(rejects.toString());
  }

  @Override
  public boolean mayExist() {
    return Files.exists(file);
  }

  @Override
  public Target raw() {
    return new CsvTarget(given, CsvText.Formulas.RAW, delimiter);
  }

  @Override
  public Target delimitedBy(char other) {
    return new CsvTarget(given, formulas, other);
  }

  @Override
  public Session write(TableName table, Wait wait) {
    return new CsvSession(given, file, rejects, formulas, delimiter);
  }

  @Override
  public Session read(TableName table, Wait wait) {
    return write(table, wait);
  }

  @Override
  public Snapshot snapshot(Wait wait, List<Target> written) {
    throw SheafException.usage(given + ": a CSV file has no tables", "load it with sheaf load");
  }

  @Override
  public List<TableName> tables(Wait wait) {
    throw SheafException.usage(
        given + ": a CSV export has no ledger", "name a database with --from");
  }

  @Override
  public void query(String sql, Wait wait, Results results) {
    throw SheafException.usage(
        given + ": a CSV export cannot be queried", "name a database with --from");
  }
}

package dev.sheaf.cli;

import dev.sheaf.export.CsvText;
import dev.sheaf.schema.Values;
import dev.sheaf.spi.Json;
import dev.sheaf.spi.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints a query's rows as they come. */
abstract sealed class ResultPrinter implements Target.Results {
  /** Nobody reads the output any more, as after {@code | head}. */
  static final class OutputClosed extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final int PAGE = 1000;

  final Console console;
  long rows;

  ResultPrinter(Console console) {
    this.console = console;
  }

  abstract void print(List<@Nullable Object> values);

  abstract void finish();

  @Override
  public final void row(List<@Nullable Object> values) {
    print(values);
    if (++rows % PAGE == 0 && console.out().checkError()) {
      throw new OutputClosed();
    }
  }

  /** Aligned text, a page at a time. */
  static final class Table extends ResultPrinter {
    private final Grid grid = new Grid("");

    Table(Console console) {
      super(console);
    }

    @Override
    public void columns(List<String> names) {
      grid.add(names);
    }

    @Override
    void print(List<@Nullable Object> values) {
      List<String> cells = new ArrayList<>();
      for (Object value : values) {
        if (value instanceof Number) {
          grid.alignRight(cells.size());
        }
        cells.add(value == null ? "NULL" : Values.text(value));
      }
      grid.add(cells);
      if (grid.size() == PAGE) {
        grid.print(console.out());
      }
    }

    @Override
    void finish() {
      grid.print(console.out());
    }
  }

  static final class Csv extends ResultPrinter {
    private final CsvText csv;

    Csv(Console console, CsvText.Formulas formulas) {
      super(console);
      csv = new CsvText(console.out(), formulas);
    }

    @Override
    public void columns(List<String> names) {
      print(new ArrayList<>(names));
    }

    @Override
    void print(List<@Nullable Object> values) {
      try {
        csv.row(values);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    void finish() {
      try {
        csv.flush();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      console.notices(csv.notices());
    }
  }

  /** One array of objects. Numbers keep all their digits. */
  static final class JsonArray extends ResultPrinter {
    private final List<String> keys = new ArrayList<>();

    JsonArray(Console console) {
      super(console);
    }

    @Override
    public void columns(List<String> names) {
      for (String name : names) {
        String key = name;
        for (int copy = 2; keys.contains(key); copy++) {
          key = name + "_" + copy;
        }
        keys.add(key);
      }
    }

    @Override
    void print(List<@Nullable Object> values) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      for (int i = 0; i < keys.size(); i++) {
        object.put(keys.get(i), values.get(i));
      }
      console.out().print((rows == 0 ? "[" : ",\n ") + Json.write(object));
    }

    @Override
    void finish() {
      console.out().println(rows == 0 ? "[]" : "]");
    }
  }
}

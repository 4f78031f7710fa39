package dev.sheaf.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** SQL aggregates, and the exact value that each has over a correctly loaded table. */
record Totals(Map<String, Long> values) {

  Totals plus(Totals other) {
    Map<String, Long> sum = new TreeMap<>(values);
    other.values.forEach((aggregate, value) -> sum.merge(aggregate, value, Math::addExact));
    return new Totals(sum);
  }

  /** Asks the database's own client, never the loader, and throws at the first difference. */
  void check(Database database, Dataset dataset) throws IOException {
    List<String> aggregates = List.copyOf(values.keySet());
    List<String> asked = new ArrayList<>(aggregates);
    for (Column column : dataset.columns()) {
      asked.set(aggregates.indexOf(column.sum()), column.sum(database.measure(column.type())));
    }
    List<String> found =
        database.row("SELECT " + String.join(", ", asked) + " FROM " + Database.TABLE);
    for (int i = 0; i < aggregates.size(); i++) {
      String expected = String.valueOf(values.get(aggregates.get(i)));
      if (!found.get(i).equals(expected)) {
        throw new IOException(aggregates.get(i) + " is " + found.get(i) + ", not " + expected);
      }
    }
  }
}

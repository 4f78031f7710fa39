package dev.sheaf.bench;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The recipe for a set of files. The same recipe always gives the same bytes.
 *
 * @param shapes the headers, oldest first; each has an equal share of the files
 */
record Dataset(String name, List<List<Column>> shapes, int files, int rowsPerFile, Format format) {

  List<Column> shapeOf(int file) {
    return shapes.get(file * shapes.size() / files);
  }

  /** The columns that any file has, in order of first appearance. */
  List<Column> columns() {
    return IntStream.range(0, files)
        .mapToObj(this::shapeOf)
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  /** Never shrinks a file below 100 rows, since a few values may not show a column's type. */
  Dataset scaled(double scale) {
    int rows = (int) Math.max(Math.min(rowsPerFile, 100), Math.round(rowsPerFile * scale));
    return rows == rowsPerFile
        ? this
        : new Dataset(name + "-x" + scale, shapes, files, rows, format);
  }
}

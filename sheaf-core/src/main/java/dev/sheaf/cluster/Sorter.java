package dev.sheaf.cluster;

import java.io.IOException;

/** Puts lines in the statement's order. Ties keep the order of the input. */
interface Sorter {
  String description();

  /** Leaves no temporary file behind, however it ends. */
  void sort(LineReader lines, GroupWriter out) throws IOException;
}

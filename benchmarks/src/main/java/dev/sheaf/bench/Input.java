package dev.sheaf.bench;

import java.nio.file.Path;

/** A dataset on disk, and what a correct load of it adds up to. */
record Input(Dataset dataset, String glob, Totals totals) {
  /** The path of a file, counted from 0. */
  String file(int number) {
    return Path.of(glob).resolveSibling(Generator.name(dataset, number)).toString();
  }
}

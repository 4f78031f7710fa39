package dev.sheaf.bench;

import java.io.IOException;

/**
 * One comparison: Sheaf and a peer load the same data into the same kind of database.
 *
 * @param goal the least acceptable ratio of the peer's time to Sheaf's
 */
record Workload(
    String name, Dataset dataset, Target target, Loader sheaf, Loader peer, double goal) {

  /** Gives the database that both sides take turns to fill. */
  interface Target {
    Database open(Tools tools) throws IOException;
  }
}

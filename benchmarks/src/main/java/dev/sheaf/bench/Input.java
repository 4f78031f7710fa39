package dev.sheaf.bench;

/** A dataset on disk, and what a correct load of it adds up to. */
record Input(Dataset dataset, String glob, Totals totals) {}

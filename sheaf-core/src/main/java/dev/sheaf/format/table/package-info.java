/**
 * Finds the table in a grid of cells as people lay it out: the header among titles and units, and
 * the data among totals, notes and ragged rows. Knows nothing of how the cells were written.
 */
package dev.sheaf.format.table;

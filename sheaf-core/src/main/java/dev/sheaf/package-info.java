/** Sheaf's Java API. Build a {@link dev.sheaf.Job}, and hand it to {@link dev.sheaf.Sheaf}. */
package dev.sheaf;

/** Measures Sheaf from outside: its speed beside other loaders, and its score on Pollock. */
@NullMarked
package dev.sheaf.bench;

import org.jspecify.annotations.NullMarked;

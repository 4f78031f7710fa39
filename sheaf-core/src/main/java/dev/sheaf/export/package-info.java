/** Plain CSV files as targets. */
package dev.sheaf.export;

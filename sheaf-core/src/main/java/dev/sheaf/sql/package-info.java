/** SQL databases as targets: one ledger and one commit, over a small dialect and a bulk writer. */
package dev.sheaf.sql;

/** SQLite files. */
package dev.sheaf.sql.sqlite;

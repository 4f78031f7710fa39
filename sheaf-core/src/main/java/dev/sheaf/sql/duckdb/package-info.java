/** DuckDB files. */
package dev.sheaf.sql.duckdb;

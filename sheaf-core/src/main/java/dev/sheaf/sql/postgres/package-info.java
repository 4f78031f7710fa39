/** PostgreSQL servers. */
package dev.sheaf.sql.postgres;

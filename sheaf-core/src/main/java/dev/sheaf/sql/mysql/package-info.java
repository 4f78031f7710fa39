/** MySQL and MariaDB. */
package dev.sheaf.sql.mysql;

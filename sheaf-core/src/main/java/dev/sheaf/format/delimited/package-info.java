/** CSV and other delimited text. */
package dev.sheaf.format.delimited;

/** The command line: it parses options and prints results, and has no loading logic. */
package dev.sheaf.cli;

package dev.sheaf;

import dev.sheaf.spi.ReadOptions;

/**
 * Files to load, and how to read them.
 *
 * @param pattern a file, a folder, a glob, or {@code -} for standard input
 * @param regex searched for in each path below the pattern's folder; empty for none
 */
public record Input(String pattern, String regex, ReadOptions options) {}

/** Sorts and groups the lines of a file of any size by keys that a regex finds in them. */
package dev.sheaf.cluster;

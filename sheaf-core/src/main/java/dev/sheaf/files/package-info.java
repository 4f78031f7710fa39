/** Local files, folders, globs, pipes and compression. */
package dev.sheaf.files;

/** Names, the value grammar, profiles, types and batches. Knows no file and no database. */
package dev.sheaf.schema;

package dev.sheaf.spi;

import dev.sheaf.schema.Grammar;
import java.util.List;

/** A table, view or query in a {@link Snapshot}. Can be read for as long as that is open. */
public interface SourceTable extends Origin {
  /** Starts every table's location, which goes on {@code HOSTS/DATABASE/SCHEMA.NAME}. */
  String SCHEME = "table:";

  /** The names of its columns. */
  List<String> headers();

  /** Gives the columns' declared types as profiles, and reads no more than the question needs. */
  Survey survey(Question question, Grammar grammar);

  /**
   * What a run needs to know.
   *
   * @param key the positions of the key's columns; of rows that share one, only the latest is given
   * @param cursor the position of the cursor column, or -1
   * @param watermark from an earlier survey; empty if there was none
   * @param hashing the target's {@link Target#hashing}
   * @param count whether the rows must be counted, even if nothing else needs a scan
   */
  record Question(List<Integer> key, int cursor, String watermark, String hashing, boolean count) {}

  /**
   * The answer. The digests and the watermark are empty unless there is a cursor.
   *
   * @param learned its one split has all rows; its rejected rows are those with a NULL in the key
   * @param recent the rows at or past the question's watermark, and those with a NULL cursor
   * @param watermark the highest cursor now
   * @param whole of all rows
   * @param settled of the rows that are not recent
   * @param hashing the question's, if the source has it too; otherwise empty
   * @param superseded rows left out because a later one has their key
   */
  record Survey(
      Learned learned,
      Split recent,
      String watermark,
      Digest whole,
      Digest settled,
      String hashing,
      long superseded) {}
}

package dev.sheaf.format.table;

import dev.sheaf.schema.Findings;
import dev.sheaf.schema.Traits;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * What a {@link TableLearner} found in a run of rows.
 *
 * @param ordinary findings by column, from the rows that are plainly data
 * @param doubtful findings from ragged or unusually empty rows, and from those labelled as totals
 * @param rows data rows, the doubtful ones included
 * @param padded how many of them are short
 * @param lastOrdinaryLine where the last row that is plainly data starts, or 0
 * @param labelled whether some row looks like a total, a note or a header
 */
public record Tally(
    List<Findings> ordinary,
    List<Findings> doubtful,
    long rows,
    long rejected,
    long padded,
    long lastOrdinaryLine,
    boolean labelled)
    implements Serializable {
  public static final Tally NONE = new Tally(List.of(), List.of(), 0, 0, 0, 0, false);

  /** Adds the tally of later rows, whose line numbers lack {@code lineOffset}. */
  public Tally then(Tally later, long lineOffset) {
    if (ordinary.isEmpty() && rows + rejected == 0 && lineOffset == 0) {
      return later;
    }
    return new Tally(
        merge(ordinary, later.ordinary, lineOffset),
        merge(doubtful, later.doubtful, lineOffset),
        rows + later.rows,
        rejected + later.rejected,
        padded + later.padded,
        later.lastOrdinaryLine == 0 ? lastOrdinaryLine : later.lastOrdinaryLine + lineOffset,
        labelled || later.labelled);
  }

  private static List<Findings> merge(List<Findings> first, List<Findings> later, long lineOffset) {
    List<Findings> merged = new ArrayList<>();
    for (int column = 0; column < Math.max(first.size(), later.size()); column++) {
      merged.add(at(first, column).then(at(later, column), lineOffset));
    }
    return merged;
  }

  private static Findings at(List<Findings> findings, int column) {
    return column < findings.size() ? findings.get(column) : Findings.NONE;
  }

  /** True if some doubtful row may not be data, so that each needs a {@link Review}. */
  public boolean needsReview() {
    for (int column = 0; column < doubtful.size(); column++) {
      if (Traits.breaks(
          at(ordinary, column).profile().traits(), doubtful.get(column).profile().traits())) {
        return true;
      }
    }
    return labelled;
  }

  /** The findings from all data rows. */
  public List<Findings> findings() {
    return doubtful.isEmpty() ? ordinary : merge(ordinary, doubtful, 0);
  }
}

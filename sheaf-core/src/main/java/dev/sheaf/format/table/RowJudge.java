package dev.sheaf.format.table;

import dev.sheaf.schema.Cells;
import dev.sheaf.schema.Grammar;
import dev.sheaf.schema.Traits;
import dev.sheaf.schema.ValueReader;
import dev.sheaf.schema.Values;
import dev.sheaf.spi.Split;

/** Applies {@link RowRules}, the same way when learning and when staging. One for each thread. */
public final class RowJudge {
  enum Verdict {
    DATA,
    BLANK,
    NOT_DATA,
    MALFORMED,
    TOO_LONG,
    MISFIT,
    OTHER_TABLE
  }

  private final RowRules rules;
  private final Grammar grammar;
  private final int width;
  private final int usualCount;
  private final boolean hasNotData;
  private final ValueReader[] readers;

  public RowJudge(RowRules rules, Grammar grammar) {
    this.rules = rules;
    this.grammar = grammar;
    width = rules.layout().width();
    usualCount = rules.layout().usualCount();
    hasNotData = !rules.notData().isEmpty();
    readers = new ValueReader[width];
  }

  Verdict judge(Cells cells, int row) {
    int count = cells.count[row];
    if (count == Rows.MALFORMED) {
      return Verdict.MALFORMED;
    } else if (Rows.isBlank(cells, row)
        && !(width == 1 && cells.start(row, 0) == Cells.QUOTED_EMPTY)) {
      return Verdict.BLANK;
    } else if (cells.line[row] + rules.lineOffset() >= rules.otherTable()) {
      return Verdict.OTHER_TABLE;
    } else if (hasNotData && rules.notData().contains(cells.line[row] + rules.lineOffset())) {
      return Verdict.NOT_DATA;
    } else if (count == width) {
      return Verdict.DATA;
    } else if (count > width && Rows.firstFilled(cells, row, width) >= 0) {
      return rules.keepSurplus() ? Verdict.DATA : Verdict.TOO_LONG;
    }
    // An extra separator can push a row's empty last cell into the surplus.
    boolean mayBeShifted = count != usualCount && (count < width || rules.lastHasGaps());
    return mayBeShifted && misfit(cells, row) >= 0 ? Verdict.MISFIT : Verdict.DATA;
  }

  /** The first column whose value would break the type of the full rows, or -1. */
  int misfit(Cells cells, int row) {
    for (int column = 0; column < Math.min(cells.count[row], rules.traits().size()); column++) {
      int traits = rules.traits().get(column);
      if (Traits.isTyped(traits) && Traits.breaks(traits, read(cells, row, column))) {
        return column;
      }
    }
    return -1;
  }

  int read(Cells cells, int row, int column) {
    return reader(column).read(cells.data, cells.start(row, column), cells.end(row, column));
  }

  ValueReader reader(int column) {
    if (readers[column] == null) {
      readers[column] = grammar.reader(rules.layout().headers().get(column));
    }
    return readers[column];
  }

  /**
   * Keeps the data rows, numbered and padded to {@code columns} cells, and reports the others.
   *
   * @param index the number of the first data row, rejected or not
   * @return the number of the next one
   */
  public long sift(Cells cells, int columns, long index, Split.Rejects rejects) {
    int kept = 0;
    for (int row = 0; row < cells.rows; row++) {
      Verdict verdict = judge(cells, row);
      if (verdict == Verdict.DATA) {
        if (cells.count[row] < columns) {
          cells.pad(row, columns);
        }
        cells.index[row] = index++;
        cells.move(row, kept++);
      } else if (verdict != Verdict.BLANK) {
        index += verdict == Verdict.NOT_DATA ? 0 : 1;
        rejects.add(cells.line[row], reason(verdict, cells, row), cells.raw(row));
      }
    }
    cells.rows = kept;
    return index;
  }

  private String reason(Verdict verdict, Cells cells, int row) {
    int count = cells.count[row];
    String fields = count + (count == 1 ? " field" : " fields") + " where the header has " + width;
    return switch (verdict) {
      case MALFORMED -> "a quote is not closed";
      case TOO_LONG -> fields + "; --ragged keep loads such rows";
      case MISFIT -> {
        int column = misfit(cells, row);
        yield fields
            + ", and "
            + Values.quote(cells.text(row, column))
            + " does not fit column "
            + Values.quote(rules.layout().headers().get(column));
      }
      case OTHER_TABLE -> "a second table with other columns starts on line " + rules.otherTable();
      case NOT_DATA, DATA, BLANK -> Split.Rejects.NOT_DATA;
    };
  }
}

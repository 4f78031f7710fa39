package dev.sheaf.format.table;

import dev.sheaf.schema.Cells;
import dev.sheaf.schema.ColumnLearner;
import dev.sheaf.schema.Findings;
import dev.sheaf.schema.Grammar;
import java.util.ArrayList;
import java.util.List;

/**
 * Learns a run of rows. It keeps what doubtful rows hold apart from the rest, so that most files
 * need no second look: if those rows break no type and none is labelled, they are all data.
 */
public final class TableLearner {
  private final Layout layout;
  private final Grammar grammar;
  private final RowJudge judge;
  private final HeaderEcho echo;
  private final List<ColumnLearner> ordinary = new ArrayList<>();
  private final List<ColumnLearner> doubtful = new ArrayList<>();

  private long rows;
  private long rejected;
  private long padded;
  private long lastOrdinaryLine;
  private boolean labelled;
  private boolean afterBlank;

  /**
   * Starts a run of rows.
   *
   * @param mayFollowBlank true unless the run starts right below the header
   */
  public TableLearner(RowRules rules, Grammar grammar, boolean mayFollowBlank) {
    this.grammar = grammar;
    layout = rules.layout();
    judge = new RowJudge(rules, grammar);
    echo = new HeaderEcho(layout);
    afterBlank = mayFollowBlank;
    grow(ordinary, layout.width());
  }

  /** Learns from the rows, and leaves the cells in no useful state. */
  public void learn(Cells cells) {
    int width = layout.width();
    int kept = 0;
    for (int row = 0; row < cells.rows; row++) {
      RowJudge.Verdict verdict = judge.judge(cells, row);
      if (verdict == RowJudge.Verdict.BLANK) {
        afterBlank = true;
        continue;
      }
      int count = cells.count[row];
      boolean isLabelled = count > 0 && isLabelled(cells, row);
      labelled |= isLabelled;
      afterBlank = false;
      if (verdict != RowJudge.Verdict.DATA) {
        rejected += verdict == RowJudge.Verdict.NOT_DATA ? 0 : 1;
        continue;
      }
      rows++;
      if (count > width) {
        learnSurplus(cells, row);
      }
      if (isLabelled || !layout.isFull(count) || Rows.isSparse(cells, row, layout.sparseBelow())) {
        padded += count < width && !layout.isFull(count) ? 1 : 0;
        learnRow(doubtful, cells, row, 0, Math.min(count, width));
      } else {
        if (count < width) {
          cells.pad(row, width);
        }
        lastOrdinaryLine = cells.line[row];
        cells.move(row, kept++);
      }
    }
    for (int column = 0; column < width; column++) {
      ordinary.get(column).learn(cells, column, 0, kept);
    }
  }

  private boolean isLabelled(Cells cells, int row) {
    int first = Rows.firstFilled(cells, row, 0);
    if (first < 0) {
      return false;
    }
    int start = cells.start(row, first);
    if (cells.data[start] >= '0'
        && cells.data[start] <= '9'
        && !afterBlank
        && cells.count[row] > 1
        && !echo.mayStart(cells, row)) {
      return false;
    }
    return Labels.isTotal(cells.data, start, cells.end(row, first))
        || echo.mayStart(cells, row)
        || (afterBlank && !hasDigitFirst(cells, row))
        || ((afterBlank || Rows.isSparse(cells, row, Math.min(3, layout.width())))
            && (Review.looksLikeNote(cells, row)
                || (Rows.isSparse(cells, row, 2)
                    && layout.width() > 1
                    && Review.hasSentence(cells, row))))
        || (cells.data[start] == '#' && cells.data[start + 1] == ' ')
        || (layout.width() == 1 && cells.data[start] == '`');
  }

  private static boolean hasDigitFirst(Cells cells, int row) {
    for (int column = 0; column < cells.count[row]; column++) {
      if (!cells.isBlank(row, column)
          && Character.isDigit(cells.data[cells.start(row, column)] & 0x7F)) {
        return true;
      }
    }
    return false;
  }

  private void learnSurplus(Cells cells, int row) {
    int end = cells.count[row];
    while (end > layout.width() && cells.isBlank(row, end - 1)) {
      end--;
    }
    learnRow(ordinary, cells, row, layout.width(), end);
  }

  private void learnRow(List<ColumnLearner> learners, Cells cells, int row, int from, int to) {
    grow(learners, to);
    for (int column = from; column < to; column++) {
      learners.get(column).learn(cells, column, row, row + 1);
    }
  }

  private void grow(List<ColumnLearner> learners, int columns) {
    for (int column = learners.size(); column < columns; column++) {
      learners.add(
          new ColumnLearner(grammar, column < layout.width() ? layout.headers().get(column) : ""));
    }
  }

  /** True if the last row so far was blank. */
  public boolean endsBlank() {
    return afterBlank;
  }

  public Tally tally() {
    return new Tally(
        findings(ordinary), findings(doubtful), rows, rejected, padded, lastOrdinaryLine, labelled);
  }

  private static List<Findings> findings(List<ColumnLearner> learners) {
    List<Findings> findings = new ArrayList<>(learners.size());
    for (ColumnLearner learner : learners) {
      findings.add(learner.findings());
    }
    return findings;
  }
}

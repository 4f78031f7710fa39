package dev.sheaf.schema;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * What reading a column's values found.
 *
 * @param witnesses the values that shaped the profile, in order
 * @param hasGaps whether any cell was empty
 * @param filler a number like -9999 that may stand for "missing"; empty if there was none
 */
public record Findings(
    Profile profile, List<Witness> witnesses, boolean hasGaps, String filler, long fillerCount)
    implements Serializable {
  public static final Findings NONE = new Findings(Profile.NONE, List.of(), false, "", 0);

  /** Adds the findings of later rows, whose line numbers lack {@code lineOffset}. */
  public Findings then(Findings later, long lineOffset) {
    List<Witness> all = new ArrayList<>(witnesses);
    Profile soFar = profile;
    for (Witness witness : later.witnesses) {
      Profile merged = soFar.merge(witness.profile());
      if (!merged.equals(soFar)) {
        all.add(new Witness(witness.line() + lineOffset, witness.value(), merged));
        soFar = merged;
      }
    }
    String word = filler.isEmpty() ? later.filler : filler;
    return new Findings(
        profile.merge(later.profile),
        all,
        hasGaps || later.hasGaps,
        word,
        fillerCount + (word.equals(later.filler) ? later.fillerCount : 0));
  }
}

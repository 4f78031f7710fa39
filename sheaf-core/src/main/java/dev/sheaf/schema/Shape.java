package dev.sheaf.schema;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * What a file holds, apart from its rows. Many files share one shape, which is stored once.
 *
 * @param layout how the file is written, in words, such as "semicolons, header on line 9"
 */
public record Shape(String layout, List<String> headers, List<Profile> profiles)
    implements Serializable {

  /** The shape of columns with these findings. */
  public static Shape of(
      String layout, List<String> headers, List<Findings> findings, Grammar grammar) {
    List<Profile> profiles = new ArrayList<>(findings.size());
    for (Findings found : findings) {
      Profile profile = found.profile();
      // What was seen before a column turned to text depends on how the file was split.
      boolean cutShort = !grammar.exhaustive() && profile.has(Traits.TEXT | Traits.CODE);
      int kept =
          Traits.USER_NULL
              | Traits.DECLARED
              | (profile.has(Traits.NOT_FLAG) ? Traits.NOT_FLAG : Traits.FLAG);
      profiles.add(cutShort ? Profile.of(Traits.TEXT | (profile.traits() & kept)) : profile);
    }
    return new Shape(layout, headers, profiles);
  }
}

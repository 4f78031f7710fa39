package dev.sheaf.load;

import dev.sheaf.schema.Grammar;
import dev.sheaf.schema.Names;
import dev.sheaf.schema.Type;
import dev.sheaf.spi.Settings;
import java.util.HashMap;
import java.util.Map;

/** The part of a table's settings that learning needs. */
final class Grammars {
  private Grammars() {}

  static Grammar of(Settings settings) {
    boolean imposesTypes = settings.has(Settings.SCHEMA);
    for (String type : settings.pairs(Settings.TYPE).values()) {
      imposesTypes |= !Type.parse(type).isText();
    }
    return new Grammar(
        settings.list(Settings.NULL),
        datePatterns(settings),
        imposesTypes,
        settings.has(Settings.KEEP_NAMES));
  }

  /** A pattern also holds for the headers that are renamed to its column. */
  static Map<String, String> datePatterns(Settings settings) {
    Map<String, String> patterns = new HashMap<>();
    for (Map.Entry<String, String> pattern : settings.pairs(Settings.DATE_FORMAT).entrySet()) {
      String key = Names.key(pattern.getKey());
      patterns.put(key, pattern.getValue());
      for (Map.Entry<String, String> rename : settings.pairs(Settings.RENAME).entrySet()) {
        if (Names.key(rename.getValue()).equals(key)) {
          patterns.putIfAbsent(Names.key(rename.getKey()), pattern.getValue());
        }
      }
    }
    return patterns;
  }

  /** True if a file would give another shape under the second settings than under the first. */
  static boolean differ(Settings before, Settings now) {
    return !before.list(Settings.NULL).equals(now.list(Settings.NULL))
        || !datePatterns(before).equals(datePatterns(now));
  }
}

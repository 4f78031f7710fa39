package dev.sheaf.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.schema.Type;
import dev.sheaf.schema.Values;
import dev.sheaf.spi.Digest;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Digests rows so that a source and a target agree. Two databases of one kind use their own hash.
 * Otherwise the values are streamed and hashed here. Should equal rows ever hash differently, that
 * costs only time: the source is read whole.
 */
final class Digests {
  /** A column: its value, an expression to fetch it by, and its type. */
  record Term(String value, String text, Type type) {}

  /** Some rows' digest, and the value of an aggregate over them; empty for NULL. */
  record Group(Digest digest, String highest) {}

  private final Db db;
  private final Database database;
  private final boolean inDatabase;

  Digests(Db db, Database database, String hashing) {
    this.db = db;
    this.database = database;
    inDatabase = !hashing.isEmpty();
  }

  /** By the text of the grouping expression. The aggregate is optional. */
  Map<String, Group> of(String group, List<Term> terms, String from, String aggregate)
      throws SQLException {
    Map<String, Group> groups = new HashMap<>();
    String highest = aggregate.isEmpty() ? "NULL" : aggregate;
    if (inDatabase) {
      String hash = "0";
      for (Term term : terms) {
        hash = database.dialect().hash(term.value, term.type, hash);
      }
      db.eachSum(
          "SELECT %s, count(*), coalesce(sum(%s), 0), %s FROM %s GROUP BY 1"
              .formatted(group, hash, highest, from),
          row -> {
            Digest digest =
                new Digest(row.getLong(2), row.getBigDecimal(3).toBigInteger().longValue());
            groups.put(
                row.getString(1),
                new Group(digest, Objects.requireNonNullElse(row.getString(4), "")));
            return true;
          });
      return groups;
    }
    stream(group, terms, from).forEach((name, digest) -> groups.put(name, new Group(digest, "")));
    if (!aggregate.isEmpty()) {
      db.each(
          "SELECT %s, %s FROM %s GROUP BY 1".formatted(group, aggregate, from),
          row -> {
            String value = Objects.requireNonNullElse(row.getString(2), "");
            groups.computeIfPresent(
                row.getString(1), (name, found) -> new Group(found.digest, value));
            return true;
          });
    }
    return groups;
  }

  private Map<String, Digest> stream(String group, List<Term> terms, String from)
      throws SQLException {
    Map<String, Digest> digests = new HashMap<>();
    List<Type> types = new ArrayList<>(List.of(Type.TEXT));
    terms.forEach(term -> types.add(term.text.equals(term.value) ? term.type : Type.TEXT));
    db.eachValues(
        "SELECT "
            + group
            + ", "
            + terms.stream().map(Term::text).collect(Collectors.joining(", "))
            + " FROM "
            + from,
        database.dialect(),
        types,
        row -> {
          long hash = 0;
          for (Object value : row.subList(1, row.size())) {
            for (byte b : (value == null ? "\0" : plain(Values.text(value))).getBytes(UTF_8)) {
              hash = (hash ^ b) * 0x100000001B3L;
            }
            hash = (hash ^ (hash >>> 29)) * 0x9E3779B97F4A7C15L + 1;
          }
          digests.merge(
              String.valueOf(row.getFirst()), new Digest(1, hash ^ (hash >>> 32)), Digest::plus);
        });
    return digests;
  }

  /**
   * Drops what databases print differently of one number or time: zeros, midnight, UTC's offset.
   */
  private static String plain(String text) {
    if (text.length() > 16 && text.charAt(4) == '-' && text.charAt(13) == ':') {
      int offset = Math.max(text.indexOf("+00", 16), text.indexOf('Z', 16));
      text = text.substring(0, 10) + ' ' + text.substring(11, offset < 0 ? text.length() : offset);
    }
    int end = text.length();
    if (text.indexOf('.') >= 0) {
      while (text.charAt(end - 1) == '0') {
        end--;
      }
      end -= text.charAt(end - 1) == '.' ? 1 : 0;
    }
    return text.substring(0, text.startsWith(" 00:00:00", end - 9) ? end - 9 : end);
  }
}

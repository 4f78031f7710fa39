package dev.sheaf.cluster;

import dev.sheaf.SheafException;
import dev.sheaf.schema.Values;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PropertyResourceBundle;
import java.util.TreeMap;

/**
 * How lines are sorted and grouped.
 *
 * @param expression a regex that is searched for in each line
 * @param groups the numbers of its groups that give {@code name}, {@code field1} and so on
 * @param statement a SELECT of {@code name} and {@code value} from {@code data}
 * @param header the line between groups; empty for none
 * @param maxRows how many rows must pass before the header comes again
 * @param memory about how many bytes may be held before the rest goes to {@code tempDir}
 * @param strict whether a line without a key is an error
 */
public record ClusterJob(
    String expression,
    List<Integer> groups,
    String statement,
    String header,
    long maxRows,
    boolean verbose,
    Charset encoding,
    Path tempDir,
    long memory,
    boolean strict) {

  public static final List<String> PROPERTIES =
      List.of(
          "expression", "stmt", "header", "maxrows", "groupnumber", "additional_groups", "verbose");

  public static final long DEFAULT_MEMORY = 256L << 20;

  /**
   * A job from the {@link #PROPERTIES}, with the defaults for all else.
   *
   * @throws SheafException if one is unknown or has a bad value
   */
  public static ClusterJob of(Map<String, String> properties) {
    for (String name : new TreeMap<>(properties).keySet()) {
      if (!PROPERTIES.contains(name)) {
        throw SheafException.usage(
            "unknown property " + Values.quote(name),
            "the properties are " + String.join(", ", PROPERTIES));
      }
    }
    String expression = properties.getOrDefault("expression", "");
    if (expression.isEmpty()) {
      throw SheafException.usage(
          "expression: none is given",
          "give a regex with a group around the key, such as ^([^,]*)");
    }
    List<Integer> groups =
        new ArrayList<>(List.of(number("groupnumber", value(properties, "groupnumber", "1"))));
    String additional = value(properties, "additional_groups", "");
    for (String group : additional.isEmpty() ? new String[0] : additional.split(",", -1)) {
      groups.add(number("additional_groups", group.strip()));
    }
    String verbose = value(properties, "verbose", "false");
    if (!verbose.matches("(?i)true|false")) {
      throw SheafException.usage("verbose: " + Values.quote(verbose) + " is not true or false", "");
    }
    return new ClusterJob(
        expression,
        List.copyOf(groups),
        value(properties, "stmt", "SELECT name,value FROM data ORDER BY name"),
        properties.getOrDefault("header", ""),
        number("maxrows", value(properties, "maxrows", "0")),
        Boolean.parseBoolean(verbose),
        StandardCharsets.UTF_8,
        Path.of(System.getProperty("java.io.tmpdir")),
        DEFAULT_MEMORY,
        false);
  }

  /** Reads a properties file as Java does, in which a regex's backslashes are doubled. */
  public static Map<String, String> read(Path file) {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      in.mark(3);
      if (!Arrays.equals(in.readNBytes(3), "\uFEFF".getBytes(StandardCharsets.UTF_8))) {
        in.reset();
      }
      PropertyResourceBundle bundle = new PropertyResourceBundle(in);
      Map<String, String> properties = new HashMap<>();
      bundle.keySet().forEach(name -> properties.put(name, bundle.getString(name)));
      return properties;
    } catch (IOException | IllegalArgumentException e) {
      throw SheafException.usage(
          file
              + ": cannot be read as a properties file"
              + (Files.exists(file) ? ": " + e.getMessage() : ", since it does not exist"),
          "name the properties file first, or give --expression");
    }
  }

  private static String value(Map<String, String> properties, String name, String otherwise) {
    String value = properties.getOrDefault(name, "").strip();
    return value.isEmpty() ? otherwise : value;
  }

  private static int number(String name, String text) {
    if (!text.matches("\\d{1,9}")) {
      throw SheafException.usage(
          name + ": " + Values.quote(text) + " is not a whole number, 0 or more", "");
    }
    return Integer.parseInt(text);
  }

  /** For input with no byte-order mark. The output has the input's encoding. */
  public ClusterJob withEncoding(Charset other) {
    return new ClusterJob(
        expression, groups, statement, header, maxRows, verbose, other, tempDir, memory, strict);
  }

  public ClusterJob withScratch(Path folder, long bytes) {
    return new ClusterJob(
        expression, groups, statement, header, maxRows, verbose, encoding, folder, bytes, strict);
  }

  /** The same job, but failing at a line without a key. */
  public ClusterJob strictly() {
    return new ClusterJob(
        expression, groups, statement, header, maxRows, verbose, encoding, tempDir, memory, true);
  }

  /** {@code name}, then {@code field1} and so on. */
  List<String> keyColumns() {
    List<String> names = new ArrayList<>(List.of("name"));
    for (int i = 1; i < groups.size(); i++) {
      names.add("field" + i);
    }
    return names;
  }
}

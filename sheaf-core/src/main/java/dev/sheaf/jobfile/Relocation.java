package dev.sheaf.jobfile;

import dev.sheaf.SheafException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Points a job at other places than it names, without an edit.
 *
 * @param dataFolder where the job's input files are; null for the default
 * @param connections each {@code FROM=TO}, where FROM is an address, its start, or a host
 */
public record Relocation(@Nullable Path dataFolder, List<String> connections) {
  public static final Relocation NONE = new Relocation(null, List.of());

  /** Parameters follow the database's name; a question mark before any slash is a password's. */
  private static final Pattern BEFORE_PARAMETERS =
      Pattern.compile("://[^/?]*(?:[^/]*@[^/?]*)?(?:/[^?]*)?(?=\\?\\w+=)");

  public Relocation {
    connections = List.copyOf(connections);
    if (dataFolder != null && !Files.isDirectory(dataFolder)) {
      throw SheafException.usage(
          "--data-dir " + dataFolder + ": no such folder", "name the folder of the job's files");
    } else if (connections.stream().anyMatch(pair -> !pair.matches("(?s)[^=]+=.+"))) {
      throw SheafException.usage(
          "--connection: give FROM=TO",
          "such as postgresql://db/analytics=postgresql://me@localhost/analytics");
    }
  }

  /**
   * The address that takes this one's place, or null. A whole address goes before a part of one.
   */
  @Nullable Value redirect(Value address) {
    String text = address.text();
    String bare = bare(text);
    for (String pair : connections) {
      if (pair.startsWith(text + "=")) {
        return Value.literal(pair.substring(text.length() + 1), "");
      } else if (bare(pair.split("=", 2)[0]).equals(bare)) {
        return Value.literal(pair.split("=", 2)[1], "");
      }
    }
    for (String pair : text.contains("://") ? connections : List.<String>of()) {
      String from = pair.split("=", 2)[0].replaceFirst("/$", "");
      String to = pair.split("=", 2)[1].replaceFirst("/$", "");
      String server = bare.replaceFirst("(://[^/]*)/.*", "$1");
      String host = server.substring(server.indexOf("://") + 3);
      if (bare(from).equals(server) || from.equals(host) || host.startsWith(from + ":")) {
        int end = text.indexOf(host, Math.max(text.indexOf("://") + 3, loginEnd(text)));
        if (!to.contains("://")) {
          String login = text.substring(0, end);
          return address.replaceStart(end + host.length(), login + to);
        }
        return to.matches(".*://(.*@)?[^/@]*")
            ? address.replaceStart(end + host.length(), to)
            : Value.literal(to, "");
      }
    }
    return null;
  }

  /** Without the driver, the login and the parameters. */
  static String bare(String address) {
    int start = address.indexOf("://");
    return start < 0
        ? address
        : address.substring(0, start).replaceFirst("\\+.*", "")
            + "://"
            + address.substring(Math.max(start + 3, loginEnd(address))).replaceFirst("\\?.*", "");
  }

  /** Where the host starts, or 0 if there is no login. A parameter may hold an at sign too. */
  static int loginEnd(String address) {
    Matcher parameters = BEFORE_PARAMETERS.matcher(address);
    return address.lastIndexOf('@', parameters.find() ? parameters.end() : address.length()) + 1;
  }

  /** The addresses may hold passwords, so they are left out. */
  @Override
  public String toString() {
    return "Relocation[dataFolder=" + dataFolder + "]";
  }
}

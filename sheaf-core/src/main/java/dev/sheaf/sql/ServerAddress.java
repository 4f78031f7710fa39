package dev.sheaf.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A URL such as {@code scheme://user:password@host:port/database?name=value}. A password may hold
 * any character, escaped or not. Parts that are absent are empty.
 *
 * @param hosts one or more, with their ports
 * @param parameters the URL's, with {@code user} and {@code password} among them
 */
public record ServerAddress(
    String scheme, String hosts, String database, Map<String, String> parameters) {
  public static ServerAddress parse(String url) {
    int start = url.indexOf("://") + 3;
    // Parameters follow the database's name; a question mark before any slash is a password's.
    Matcher query =
        Pattern.compile("^[^/?]*(?:[^/]*@[^/?]*)?(?:/[^?]*)?(\\?)\\w+=")
            .matcher(url.substring(start));
    int end = query.find() ? start + query.start(1) : url.length();
    // What looks like parameters is part of a password if a host and a database still follow.
    if (url.substring(end).matches("(?s)\\?(?!user=|password=|ssl)[^&]*@[\\w.:,-]+/.*")) {
      end = url.indexOf('?', url.lastIndexOf('@'));
      end = end < 0 ? url.length() : end;
    }
    int at = url.lastIndexOf('@', end);
    Map<String, String> parameters = new LinkedHashMap<>();
    if (at >= start) {
      String[] login = url.substring(start, at).split(":", 2);
      parameters.put("user", decode(login[0]));
      if (login.length == 2) {
        parameters.put("password", decode(login[1]));
      }
    }
    for (String pair :
        end == url.length() ? new String[0] : url.substring(end + 1).split("&", -1)) {
      String[] parts = pair.split("=", 2);
      parameters.put(decode(parts[0]), parts.length == 2 ? decode(parts[1]) : "");
    }
    String[] place = url.substring(Math.max(start, at + 1), end).split("/", 2);
    return new ServerAddress(
        url.substring(0, start - 3),
        place[0],
        place.length == 2 ? decode(place[1]) : "",
        parameters);
  }

  private static String decode(String text) {
    return URLDecoder.decode(
        text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
  }

  /** Without the password, and without parameters, which may hold others. */
  @Override
  public String toString() {
    String user = parameters.getOrDefault("user", "");
    // What follows a colon is a password with its @ forgotten, unless it is a port.
    return scheme + "://" + (user.isEmpty() ? "" : user + "@") + safeHosts() + "/" + database;
  }

  private String safeHosts() {
    return hasValidHosts() ? hosts : "...";
  }

  public boolean hasValidHosts() {
    return hosts.matches("((\\[[\\w:.%]+]|[\\w.-]*)(:\\d{1,5})?(,|$))*");
  }
}

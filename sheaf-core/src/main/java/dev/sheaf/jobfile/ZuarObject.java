package dev.sheaf.jobfile;

import dev.sheaf.SheafException;
import dev.sheaf.schema.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.hjson.JsonObject;
import org.hjson.JsonValue;
import org.hjson.ParseException;

/**
 * An object of a Zuar Runner job, and where it stands. A key whose value is null counts as absent.
 *
 * @param path such as {@code steps[2].transforms[0]}; empty for the whole job
 */
record ZuarObject(JsonObject json, Path file, String path) {
  private static final String PYTHON = "__eval__";

  /** HJSON takes in JSON. */
  static ZuarObject parse(String text, Path file) {
    try {
      ZuarObject job =
          new ZuarObject(new JsonObject(), file, "").child(JsonValue.readHjson(text), "");
      job.refusePython(job.json);
      return job;
    } catch (ParseException e) {
      throw SheafException.usage(
          file
              + ":"
              + e.getLine()
              + ": "
              + String.valueOf(e.getMessage()).replaceFirst(" at \\d+:-?\\d+$", ""),
          "a Zuar Runner job is JSON or HJSON; in JSON, write a regex's \\ as \\\\");
    } catch (StackOverflowError e) {
      throw SheafException.usage(file + ": nested too deeply to be a job", "");
    }
  }

  private void refusePython(JsonValue value) {
    if (value.isObject()
        ? value.asObject().get(PYTHON) != null
        : value.isString() && value.asString().startsWith(PYTHON)) {
      throw wrong("", PYTHON + " is Python, which Sheaf does not run", "write the value itself");
    } else if (value.isObject()) {
      value.asObject().forEach(member -> refusePython(member.getValue()));
    } else if (value.isArray()) {
      value.asArray().forEach(this::refusePython);
    }
  }

  /** Refuses any key but these. */
  ZuarObject only(String... keys) {
    for (String key : json.names()) {
      if (!List.of(keys).contains(key)) {
        throw unknown("", "key", key, List.of(keys));
      }
    }
    return this;
  }

  boolean has(String key) {
    return json.get(key) != null && !json.get(key).isNull();
  }

  /** The name after the {@code #}; the module before it varies. */
  String component(String key) {
    String use = text(key);
    return use.substring(use.lastIndexOf('#') + 1);
  }

  String text(String key) {
    return text(required(key), key);
  }

  String text(String key, String otherwise) {
    return has(key) && !text(key).isEmpty() ? text(key) : otherwise;
  }

  private String text(JsonValue value, String key) {
    if (value.isObject() || value.isArray() || value.isNull()) {
      throw wrong(key, "expected a plain value", "");
    }
    return value.isString() ? value.asString() : value.toString();
  }

  /** The key's text, exactly: a dollar sign in it is no variable. */
  Value value(String key) {
    return Value.literal(text(key), place(key));
  }

  boolean isOn(String key, boolean otherwise) {
    if (has(key) && !json.get(key).isBoolean()) {
      throw wrong(key, "expected true or false", "");
    }
    return has(key) ? json.get(key).asBoolean() : otherwise;
  }

  /** Takes one value or a list. */
  List<String> texts(String key) {
    return items(key).stream().map(item -> text(item, key)).toList();
  }

  ZuarObject object(String key) {
    return child(required(key), key);
  }

  List<ZuarObject> objects(String key) {
    List<ZuarObject> objects = new ArrayList<>();
    for (JsonValue item : items(key)) {
      objects.add(child(item, key + "[" + objects.size() + "]"));
    }
    return objects;
  }

  private List<JsonValue> items(String key) {
    if (!has(key)) {
      return List.of();
    }
    return json.get(key).isArray() ? json.get(key).asArray().values() : List.of(json.get(key));
  }

  JsonValue required(String key) {
    if (!has(key)) {
      throw wrong("", "the key " + Values.quote(key) + " is missing", "");
    }
    return json.get(key);
  }

  private ZuarObject child(JsonValue value, String key) {
    if (!value.isObject()) {
      throw wrong(key, "expected an object", "");
    }
    return new ZuarObject(value.asObject(), file, below(key));
  }

  private String below(String key) {
    return path.isEmpty() || key.isEmpty() ? path + key : path + "." + key;
  }

  String place(String key) {
    return below(key).isEmpty() ? file.toString() : file + ": " + below(key);
  }

  SheafException wrong(String key, String message, String hint) {
    return SheafException.usage(place(key) + ": " + message, hint);
  }

  SheafException unknown(String key, String kind, String name, List<String> known) {
    return wrong(
        key,
        "Sheaf does not support the " + kind + " " + Values.quote(name),
        Spelling.hint(name, known, "here it supports " + String.join(", ", known)));
  }

  /** It may hold a password, so it is left out. */
  @Override
  public String toString() {
    return place("");
  }
}

package dev.sheaf.spi;

import dev.sheaf.schema.Profile;
import dev.sheaf.schema.Reading;
import dev.sheaf.schema.Shape;
import dev.sheaf.spi.StoredShape.Binding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The stored form of the ledger's nested values. Part of {@link Ledger#FORMAT_VERSION}. */
public final class LedgerJson {
  private LedgerJson() {}

  public static Settings settings(String json) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    if (!json.equals("{}")) {
      Json.read(json).fields().forEach((name, node) -> values.put(name, node.texts()));
    }
    return Settings.of(values);
  }

  public static String write(Map<String, ?> values) {
    return values.isEmpty() ? "{}" : Json.write(values);
  }

  public static Map<String, String> textMap(String json) {
    return json.equals("{}") ? Map.of() : Json.read(json).textFields();
  }

  /** Each column is an array, since a wide table has many shapes with many columns. */
  public static String write(StoredShape stored) {
    Shape shape = stored.shape();
    List<List<Object>> columns = new ArrayList<>();
    for (int i = 0; i < shape.headers().size(); i++) {
      Profile profile = shape.profiles().get(i);
      Binding binding = stored.bindings().get(i);
      columns.add(
          List.of(
              shape.headers().get(i),
              profile.traits(),
              profile.digits(),
              profile.scale(),
              profile.leastScale(),
              profile.timeDigits(),
              profile.currency(),
              binding.column(),
              stored(binding.reading().mark()),
              stored(binding.reading().order()),
              binding.condition(),
              binding.reprinted()));
    }
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("layout", shape.layout());
    json.put("key", stored.key());
    json.put("columns", columns);
    return Json.write(json);
  }

  private static String stored(Enum<?> choice) {
    return choice.name().equals("UNDECIDED") ? "" : choice.name();
  }

  private static String choice(Json.Node stored) {
    return stored.text().isEmpty() ? "UNDECIDED" : stored.text();
  }

  public static StoredShape shape(String json) {
    Json.Node root = Json.read(json);
    List<String> headers = new ArrayList<>();
    List<Profile> profiles = new ArrayList<>();
    List<Binding> bindings = new ArrayList<>();
    for (Json.Node column : root.field("columns").items()) {
      List<Json.Node> at = column.items();
      headers.add(at.get(0).text());
      profiles.add(
          new Profile(
              at.get(1).number(),
              at.get(2).number(),
              at.get(3).number(),
              at.get(4).number(),
              at.get(5).number(),
              at.get(6).text()));
      Reading reading =
          new Reading(
              Reading.Mark.valueOf(choice(at.get(8))), Reading.Order.valueOf(choice(at.get(9))));
      bindings.add(
          new Binding(
              at.get(7).text(), reading, at.get(10).text(), at.get(11).text().equals("true")));
    }
    return new StoredShape(
        new Shape(root.field("layout").text(), headers, profiles),
        bindings,
        root.field("key").texts());
  }
}

package dev.sheaf.spi;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sheaf.schema.Values;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON as maps and lists, without the start-up cost of an object mapper. Scalars are read as text.
 */
public final class Json {
  private static final JsonFactory FACTORY = new JsonFactory();

  private Json() {}

  /** Writes maps, collections, numbers, booleans and null; anything else as its text. */
  public static String write(@Nullable Object value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      write(json, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(String.valueOf(entry.getKey()));
        write(json, entry.getValue());
      }
      json.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(json, item);
      }
      json.writeEndArray();
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof BigDecimal
        || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
      json.writeNumber(Values.text(value));
    } else {
      json.writeString(Values.text(value));
    }
  }

  /** Reads a document. */
  public static Node read(String text) {
    try (JsonParser json = FACTORY.createParser(text)) {
      json.nextToken();
      return read(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Node read(JsonParser json) throws IOException {
    if (json.currentToken() == JsonToken.START_OBJECT) {
      Map<String, Node> fields = new LinkedHashMap<>();
      while (json.nextToken() != JsonToken.END_OBJECT) {
        String name = json.currentName();
        json.nextToken();
        fields.put(name, read(json));
      }
      return new Node("", List.of(), fields);
    } else if (json.currentToken() == JsonToken.START_ARRAY) {
      List<Node> items = new ArrayList<>();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(json));
      }
      return new Node("", items, Map.of());
    }
    return new Node(json.getText(), List.of(), Map.of());
  }

  /** A scalar, an array or an object. The parts that it lacks are empty. */
  public record Node(String text, List<Node> items, Map<String, Node> fields) {
    private static final Node ABSENT = new Node("", List.of(), Map.of());

    public Node field(String name) {
      return fields.getOrDefault(name, ABSENT);
    }

    public int number() {
      return Integer.parseInt(text);
    }

    public List<String> texts() {
      List<String> texts = new ArrayList<>(items.size());
      for (Node item : items) {
        texts.add(item.text);
      }
      return texts;
    }

    public Map<String, String> textFields() {
      Map<String, String> texts = new LinkedHashMap<>();
      fields.forEach((name, value) -> texts.put(name, value.text));
      return texts;
    }
  }
}

package org.bdmrf.io.json;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Message;

/**
 * A value of a JSON file. Asking it for what it is not raises an {@link InputException} that names
 * the file, the line and the key.
 */
public final class JsonValue {
  private final String source;
  private final int line;
  private final int column;
  private final String key;
  private final Object content;

  /** The members of an object, in the file's order. */
  record Members(Map<String, JsonValue> byKey) {}

  /** The items of a list that holds more than numbers. A list of numbers alone is a double[]. */
  record Items(List<JsonValue> values) {}

  /** JSON's null, which no reader accepts. */
  record Null() {}

  JsonValue(String source, int line, int column, String key, Object content) {
    this.source = source;
    this.line = line;
    this.column = column;
    this.key = key;
    this.content = content;
  }

  public boolean isObject() {
    return content instanceof Members;
  }

  public boolean isList() {
    return content instanceof Items || content instanceof double[];
  }

  public boolean isText() {
    return content instanceof String;
  }

  public boolean isNumber() {
    return content instanceof Double;
  }

  public boolean isFlag() {
    return content instanceof Boolean;
  }

  /** An object's members, in the file's order. */
  public Map<String, JsonValue> members() {
    return as(Members.class, "an object in { }").byKey();
  }

  public Optional<JsonValue> find(String name) {
    return Optional.ofNullable(members().get(name));
  }

  public JsonValue get(String name) {
    JsonValue member = members().get(name);
    if (member == null) {
      throw createError("This object lacks \"%s\"; add it.", name);
    }
    return member;
  }

  /** Rejects an object with any other key, since that is most often a misspelled one. */
  public void allowKeys(List<String> known) {
    for (Map.Entry<String, JsonValue> member : members().entrySet()) {
      if (!known.contains(member.getKey())) {
        String choice = known.isEmpty() ? "Remove it" : "The keys here are " + quoteAll(known);
        throw member
            .getValue()
            .createError("The key \"%s\" is unknown. %s.", member.getKey(), choice);
      }
    }
  }

  public List<JsonValue> items() {
    if (content instanceof double[] numbers) {
      List<JsonValue> items = new ArrayList<>(numbers.length);
      for (double number : numbers) {
        items.add(new JsonValue(source, line, column, key, number));
      }
      return items;
    }
    return as(Items.class, "a list in [ ]").values();
  }

  /** A list of finite numbers, not copied. */
  public double[] numbers() {
    return as(double[].class, "a list of numbers");
  }

  public List<String> texts() {
    return items().stream().map(JsonValue::text).toList();
  }

  public String text() {
    return as(String.class, "text in double quotes");
  }

  /** A finite number. */
  public double number() {
    return as(Double.class, "a number");
  }

  public boolean flag() {
    return as(Boolean.class, "true or false");
  }

  /** Rejects a document of another "format", or with a "version" after the newest known. */
  public void requireFormat(String format, int newestVersion) {
    JsonValue actual = get("format");
    if (!actual.text().equals(format)) {
      throw actual.createError(
          "The format is \"%s\", but \"%s\" is needed here.", actual.text(), format);
    }
    JsonValue version = get("version");
    if (version.number() < 1 || version.number() != Math.rint(version.number())) {
      throw version.createError("The version must be a whole number, such as %d.", newestVersion);
    }
    if (version.number() > newestVersion) {
      throw version.createError(
          "The file has version %.0f, but this bdmrf reads up to version %d. Upgrade bdmrf.",
          version.number(), newestVersion);
    }
  }

  /** Builds something from this value, adding its location to any {@link InputException}. */
  public <T> T build(Supplier<T> builder) {
    try {
      return builder.get();
    } catch (InputException e) {
      boolean located = String.valueOf(e.getMessage()).startsWith(source + ", line ");
      throw located ? e : createError("%s", e.message());
    }
  }

  /** An error at this value's location. Takes the arguments of {@link Message#of}. */
  public InputException createError(String format, Object... arguments) {
    return createError(source, line, column, Message.of(format, arguments));
  }

  static InputException createError(String source, int line, int column, Message message) {
    return new InputException("%s, line %d, column %d: %s", source, line, column, message);
  }

  private <T> T as(Class<T> type, String expected) {
    if (!type.isInstance(content)) {
      throw createError("Expected %s%s.", expected, key.isEmpty() ? "" : " in \"" + key + "\"");
    }
    return type.cast(content);
  }

  private static String quoteAll(List<String> names) {
    return "\"" + String.join("\", \"", names) + "\"";
  }
}

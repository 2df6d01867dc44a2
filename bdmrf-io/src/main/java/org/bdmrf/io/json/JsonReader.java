package org.bdmrf.io.json;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Message;
import org.bdmrf.io.input.InputFile;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;

/** Reads a JSON document whole. Every error is an {@link InputException}. */
public final class JsonReader {
  public static final int MAX_MEGABYTES = 512;

  /** Bounds the memory taken. A list of numbers counts once. */
  private static final int MAX_VALUES = 8_000_000;

  private static final int MAX_DEPTH = 32;

  private final JsonParser parser;
  private final String source;
  private final CharsetEncoder utf8 = StandardCharsets.UTF_8.newEncoder();
  private int valueCount;

  private JsonReader(JsonParser parser, String source) {
    this.parser = parser;
    this.source = source;
  }

  public static JsonValue read(Path file) {
    if (file.toFile().length() > (long) MAX_MEGABYTES << 20) {
      throw new InputException("%s is past the limit of %d MB for a model.", file, MAX_MEGABYTES);
    }
    return InputFile.read(file, bytes -> read(bytes, file.toString()));
  }

  /** Reads a stream, which messages call by the name {@code source}. */
  public static JsonValue read(InputStream bytes, String source) throws IOException {
    StreamReadConstraints limits =
        StreamReadConstraints.builder()
            .maxDocumentLength((long) MAX_MEGABYTES << 20)
            .maxNestingDepth(MAX_DEPTH)
            .build();
    JsonFactory factory =
        JsonFactory.builder()
            .streamReadConstraints(limits)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .build();
    try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), bytes)) {
      return new JsonReader(parser, source).readDocument();
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }

  private JsonValue readDocument() {
    try {
      if (parser.nextToken() == null) {
        throw new InputException("%s is empty, but should hold JSON.", source);
      }
      JsonValue root = readValue("");
      if (parser.nextToken() != null) {
        throw createError(
            parser.currentTokenLocation(), "More follows the end of the JSON; remove it.");
      }
      return root;
    } catch (StreamReadException | StreamConstraintsException e) {
      // Jackson appends advice about its own settings.
      String cause =
          e.getOriginalMessage()
              .replaceFirst(", from `[^`]*`", "")
              .split(" \\((start marker|for \\w+ starting|not recognized)|: enable ", 2)[0];
      throw createError(parser.currentLocation(), "This is not valid JSON. " + cause + ".");
    }
  }

  private JsonValue readValue(String key) {
    TokenStreamLocation location = parser.currentTokenLocation();
    if (++valueCount > MAX_VALUES) {
      throw new InputException("%s is past the limit of %,d JSON values.", source, MAX_VALUES);
    }
    Object content =
        switch (parser.currentToken()) {
          case START_OBJECT -> readMembers();
          case START_ARRAY -> readItems(key, location);
          case VALUE_STRING -> readText();
          case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Double.valueOf(readNumber());
          case VALUE_TRUE, VALUE_FALSE -> Boolean.valueOf(parser.getBooleanValue());
          default -> new JsonValue.Null();
        };
    return new JsonValue(source, location.getLineNr(), location.getColumnNr(), key, content);
  }

  private JsonValue.Members readMembers() {
    Map<String, JsonValue> members = new LinkedHashMap<>(4);
    while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
      String key = readText();
      parser.nextToken();
      JsonValue member = readValue(key);
      if (members.put(key, member) != null) {
        throw member.createError("The key \"%s\" is given twice; keep one.", key);
      }
    }
    return new JsonValue.Members(Collections.unmodifiableMap(members));
  }

  private Object readItems(String key, TokenStreamLocation location) {
    double[] numbers = new double[0];
    int count = 0;
    while (parser.nextToken().isNumeric()) {
      if (count == numbers.length) {
        numbers = Arrays.copyOf(numbers, Math.max(8, 2 * count));
      }
      numbers[count++] = readNumber();
    }
    numbers = Arrays.copyOf(numbers, count);
    if (parser.currentToken() == JsonToken.END_ARRAY) {
      return numbers;
    }
    valueCount += count;
    List<JsonValue> items = new ArrayList<>(2);
    for (int i = 0; i < count && valueCount <= MAX_VALUES; i++) {
      items.add(
          new JsonValue(source, location.getLineNr(), location.getColumnNr(), key, numbers[i]));
    }
    do {
      items.add(readValue(key));
    } while (parser.nextToken() != JsonToken.END_ARRAY);
    return new JsonValue.Items(List.copyOf(items));
  }

  /** JSON can escape half of a surrogate pair, which no output file could hold. */
  private String readText() {
    String text = parser.getString();
    if (!utf8.canEncode(text)) {
      throw createError(
          parser.currentTokenLocation(), "This text holds half of a character; retype it.");
    }
    return text;
  }

  private double readNumber() {
    double number = parser.getDoubleValue();
    if (Double.isInfinite(number)) {
      throw createError(
          parser.currentTokenLocation(), "This number is too large; the limit is 1e308.");
    }
    return number;
  }

  private InputException createError(TokenStreamLocation location, String message) {
    return JsonValue.createError(
        source, location.getLineNr(), location.getColumnNr(), Message.of("%s", message));
  }
}

package org.bdmrf.io.json;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.NumberColumn;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.MinimalPrettyPrinter;

/**
 * Writes JSON that a person can read: a container has its entries on one line, or on a line each.
 * Numbers read back exactly.
 */
public final class JsonWriter {
  /** Whether the entries of an object or a list share one line. */
  public enum Layout {
    INLINE,
    LINES
  }

  private final Deque<Layout> layouts = new ArrayDeque<>();
  private final JsonGenerator generator;

  /** The caller closes the writer, which has the whole document once its root is ended. */
  public JsonWriter(Writer out) {
    ObjectWriteContext context =
        new ObjectWriteContext.Base() {
          @Override
          public PrettyPrinter getPrettyPrinter() {
            return new LayoutPrinter();
          }
        };
    generator = new JsonFactory().createGenerator(context, out);
  }

  public JsonWriter object(Layout layout) throws IOException {
    emit(generator::writeStartObject);
    layouts.push(layout);
    return this;
  }

  public JsonWriter list(Layout layout) throws IOException {
    emit(generator::writeStartArray);
    layouts.push(layout);
    return this;
  }

  /** Closes the innermost object or list. */
  public JsonWriter end() throws IOException {
    emit(
        generator.streamWriteContext().inArray()
            ? generator::writeEndArray
            : generator::writeEndObject);
    layouts.pop();
    return layouts.isEmpty() ? emit(() -> generator.writeRaw('\n').flush()) : this;
  }

  public JsonWriter key(String name) throws IOException {
    return emit(() -> generator.writeName(name));
  }

  public JsonWriter text(String text) throws IOException {
    return emit(() -> generator.writeString(text));
  }

  public JsonWriter number(double number) throws IOException {
    if (!Double.isFinite(number)) {
      throw new IllegalArgumentException("JSON cannot represent the number " + number + ".");
    }
    return emit(() -> generator.writeNumber(NumberColumn.format(number)));
  }

  public JsonWriter flag(boolean flag) throws IOException {
    return emit(() -> generator.writeBoolean(flag));
  }

  public JsonWriter numbers(double[] numbers) throws IOException {
    list(Layout.INLINE);
    for (double number : numbers) {
      number(number);
    }
    return end();
  }

  public JsonWriter texts(List<String> texts) throws IOException {
    list(Layout.INLINE);
    for (String text : texts) {
      text(text);
    }
    return end();
  }

  /** An object of texts, with a line for each. */
  public JsonWriter texts(Map<String, String> entries) throws IOException {
    object(Layout.LINES);
    for (Map.Entry<String, String> entry : entries.entrySet()) {
      key(entry.getKey()).text(entry.getValue());
    }
    return end();
  }

  private JsonWriter emit(Runnable write) throws IOException {
    try {
      write.run();
      return this;
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }

  /** Indents each container according to its layout. */
  private final class LayoutPrinter extends MinimalPrettyPrinter {
    @Override
    public void beforeArrayValues(JsonGenerator out) {
      breakLine(out, layouts.size(), "");
    }

    @Override
    public void beforeObjectEntries(JsonGenerator out) {
      beforeArrayValues(out);
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator out) {
      breakLine(out.writeRaw(','), layouts.size(), " ");
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator out) {
      writeArrayValueSeparator(out);
    }

    @Override
    public void writeObjectNameValueSeparator(JsonGenerator out) {
      out.writeRaw(": ");
    }

    @Override
    public void writeEndArray(JsonGenerator out, int entryCount) {
      close(out, entryCount, ']');
    }

    @Override
    public void writeEndObject(JsonGenerator out, int entryCount) {
      close(out, entryCount, '}');
    }

    private void close(JsonGenerator out, int entryCount, char bracket) {
      if (entryCount > 0) {
        breakLine(out, layouts.size() - 1, "");
      }
      out.writeRaw(bracket);
    }

    private void breakLine(JsonGenerator out, int depth, String inline) {
      out.writeRaw(layouts.peek() == Layout.LINES ? "\n" + "  ".repeat(depth) : inline);
    }
  }
}

package org.bdmrf.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bdmrf.io.json.JsonWriter.Layout.INLINE;
import static org.bdmrf.io.json.JsonWriter.Layout.LINES;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class JsonWriterTest {
  private final StringWriter out = new StringWriter();

  @Test
  void indentsEachContainerByItsLayout() throws IOException {
    JsonWriter json = new JsonWriter(out).object(LINES).key("empty").list(LINES).end();
    json.key("rows").list(LINES).object(INLINE).key("x").numbers(new double[] {1, -0.5});
    json.key("name").text("a\"b").end().flag(true).end().end();
    assertThat(out)
        .hasToString(
            """
            {
              "empty": [],
              "rows": [
                {"x": [1, -0.5], "name": "a\\"b"},
                true
              ]
            }
            """);
  }

  @Test
  void numbersReadBackExactly() throws IOException {
    double[] numbers =
        new SplittableRandom(1)
            .longs(2000)
            .mapToDouble(Double::longBitsToDouble)
            .filter(Double::isFinite)
            .toArray();
    new JsonWriter(out).numbers(numbers);
    InputStream bytes = new ByteArrayInputStream(out.toString().getBytes(UTF_8));
    assertThat(JsonReader.read(bytes, "test").numbers()).containsExactly(numbers);
  }

  @Test
  void aFailedWriteIsAnIoException() throws IOException {
    Writer closed = Writer.nullWriter();
    closed.close();
    assertThatThrownBy(() -> new JsonWriter(closed).texts(List.of("a")))
        .isInstanceOf(IOException.class);
  }
}

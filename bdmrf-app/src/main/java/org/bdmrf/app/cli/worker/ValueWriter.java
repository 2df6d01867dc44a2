package org.bdmrf.app.cli.worker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Encodes what {@link ValueReader} decodes. A string or an integer becomes an array of one. */
final class ValueWriter {
  private static final int BUFFER_SIZE = 1 << 16;

  private final OutputStream out;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_SIZE).order(ByteOrder.LITTLE_ENDIAN);

  ValueWriter(OutputStream out) {
    this.out = out;
  }

  synchronized void send(Object message) {
    try {
      writeValue(message);
      flushBuffer();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeValue(Object value) throws IOException {
    switch (value) {
      case Map<?, ?> entries -> {
        writeIntegers('M', entries.size());
        writeStrings(entries.keySet());
        writeAll(entries.values());
      }
      case List<?> items -> {
        writeIntegers('L', items.size());
        writeAll(items);
      }
      case String[] strings -> {
        writeIntegers('S', strings.length);
        writeStrings(List.of(strings));
      }
      case double[] numbers -> {
        writeIntegers('D', numbers.length);
        for (double number : numbers) {
          reserve(Double.BYTES).putDouble(number);
        }
      }
      case int[] numbers -> {
        writeIntegers('I', numbers.length);
        writeIntegers(numbers);
      }
      case String string -> writeValue(new String[] {string});
      case Integer number -> writeValue(new int[] {number});
      default -> throw new IllegalArgumentException("Cannot encode " + value.getClass() + ".");
    }
  }

  private void writeAll(Collection<?> values) throws IOException {
    for (Object value : values) {
      writeValue(value);
    }
  }

  /** NUL ends each string, and no R string can hold one. */
  private void writeStrings(Collection<?> strings) throws IOException {
    StringBuilder joined = new StringBuilder();
    strings.forEach(
        string -> joined.append(string.toString().replace('\0', '\uFFFD')).append('\0'));
    byte[] bytes = joined.toString().getBytes(StandardCharsets.UTF_8);
    writeIntegers(bytes.length);
    for (int start = 0; start < bytes.length; start += BUFFER_SIZE) {
      int length = Math.min(bytes.length - start, BUFFER_SIZE);
      reserve(length).put(bytes, start, length);
    }
  }

  private void writeIntegers(int... numbers) throws IOException {
    for (int number : numbers) {
      reserve(Integer.BYTES).putInt(number);
    }
  }

  private ByteBuffer reserve(int byteCount) throws IOException {
    if (buffer.remaining() < byteCount) {
      flushBuffer();
    }
    return buffer;
  }

  private void flushBuffer() throws IOException {
    out.write(buffer.array(), 0, buffer.position());
    buffer.clear();
  }
}

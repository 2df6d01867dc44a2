package org.bdmrf.app.cli.worker;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Decodes the protocol's values: maps, lists, and arrays of strings, doubles and integers. */
final class ValueReader {
  private static final int BUFFER_SIZE = 1 << 16;

  private final DataInputStream in;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_SIZE).order(ByteOrder.LITTLE_ENDIAN);

  ValueReader(InputStream in) {
    this.in = new DataInputStream(new BufferedInputStream(in, BUFFER_SIZE));
  }

  Object readValue() throws IOException {
    int tag = readInteger();
    int count = readInteger();
    return switch (tag) {
      case 'M' -> readMap(count);
      case 'L' -> readList(count);
      case 'S' -> readStrings(count);
      case 'D' -> readDoubles(count);
      case 'I' -> readIntegers(count);
      default -> throw new IOException("The client sent the unknown tag " + tag + ".");
    };
  }

  private Map<String, Object> readMap(int count) throws IOException {
    Map<String, Object> entries = new LinkedHashMap<>();
    for (String key : readStrings(count)) {
      entries.put(key, readValue());
    }
    return entries;
  }

  private List<Object> readList(int count) throws IOException {
    List<Object> items = new ArrayList<>();
    while (items.size() < count) {
      items.add(readValue());
    }
    return items;
  }

  private String[] readStrings(int count) throws IOException {
    byte[] bytes = new byte[readInteger()];
    in.readFully(bytes);
    return Arrays.copyOf(new String(bytes, StandardCharsets.UTF_8).split("\0", -1), count);
  }

  private double[] readDoubles(int count) throws IOException {
    double[] values = new double[count];
    for (int start = 0; start < count; start += BUFFER_SIZE / Double.BYTES) {
      int length = Math.min(count - start, BUFFER_SIZE / Double.BYTES);
      fillBuffer(length * Double.BYTES).asDoubleBuffer().get(values, start, length);
    }
    return values;
  }

  private int[] readIntegers(int count) throws IOException {
    int[] values = new int[count];
    for (int start = 0; start < count; start += BUFFER_SIZE / Integer.BYTES) {
      int length = Math.min(count - start, BUFFER_SIZE / Integer.BYTES);
      fillBuffer(length * Integer.BYTES).asIntBuffer().get(values, start, length);
    }
    return values;
  }

  private int readInteger() throws IOException {
    return fillBuffer(Integer.BYTES).getInt(0);
  }

  private ByteBuffer fillBuffer(int byteCount) throws IOException {
    in.readFully(buffer.array(), 0, byteCount);
    return buffer;
  }
}

package org.bdmrf.io.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.bdmrf.data.InputException;
import org.bdmrf.io.table.TableReader;

/** Rejects a table by its declared size, before its cells are allocated. */
final class SizeLimits {
  /** An estimate for a short string, or for a column's object and array headers. */
  static final int BYTES_PER_OBJECT = 100;

  private SizeLimits() {}

  static void requireShape(String source, long rowCount, long columnCount) {
    if (rowCount < 1
        || rowCount > TableReader.MAX_ROWS
        || columnCount < 1
        || columnCount > TableReader.MAX_COLUMNS) {
      throw new InputException(
          "%s has %,d rows and %,d columns. A table needs 1 to %,d rows and 1 to %,d columns.",
          source, rowCount, columnCount, TableReader.MAX_ROWS, TableReader.MAX_COLUMNS);
    }
  }

  /** A table may take two thirds of the heap. */
  static void requireHeap(String source, double byteCount) {
    long heap = Runtime.getRuntime().maxMemory();
    if (byteCount > heap * 2.0 / 3) {
      throw new InputException(
          "%s needs %,.0f MB or more, over two thirds of Java's %,d MB of memory. Keep fewer rows or columns, or allow more, as in JAVA_OPTS=-Xmx16g.",
          source, byteCount / (1 << 20), heap >> 20);
    }
  }

  /** The largest file that is held in memory, where it is copied once and its table joins it. */
  static int getMaxBufferSize() {
    return (int) Math.min(Runtime.getRuntime().maxMemory() / 4, Integer.MAX_VALUE - 16);
  }

  static void requireBufferSize(String source, long byteCount) {
    if (byteCount > getMaxBufferSize()) {
      throw new InputException(
          "%s holds over %,d MB, and the limit is 2 GB or a quarter of Java's memory. Keep fewer rows or columns, or allow more, as in JAVA_OPTS=-Xmx16g.",
          source, getMaxBufferSize() >> 20);
    }
  }

  static ByteBuffer readContent(InputStream stream, String source) throws IOException {
    byte[] content = stream.readNBytes(getMaxBufferSize() + 1);
    requireBufferSize(source, content.length);
    return ByteBuffer.wrap(content);
  }
}

package org.bdmrf.spark;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value in Java's serialized form. Spark sees only bytes, so neither the cluster's choice of
 * serializer nor the class loaders of Spark's threads matter.
 */
final class SerializedValue<T> implements Serializable {
  private static final long serialVersionUID = 1;

  /** One array could not hold an input of 2 GB. */
  private static final int CHUNK_BYTES = 1 << 22;

  private final byte[][] chunks;
  private transient @Nullable T value;

  SerializedValue(T value) {
    ChunkedOutputStream chunked = new ChunkedOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(chunked)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException("The work cannot be sent to or from Spark: " + e, e);
    }
    chunks = chunked.chunks.toArray(new byte[0][]);
  }

  /** The value. An executor's tasks all get the same copy, and so share what it caches. */
  @SuppressWarnings("unchecked") // The constructor wrote a T.
  synchronized T deserialize(ClassLoader loader) {
    if (value == null) {
      List<ByteArrayInputStream> streams =
          Arrays.stream(chunks).map(ByteArrayInputStream::new).toList();
      try (ObjectInputStream in =
          new ClassLoaderInputStream(
              new SequenceInputStream(Collections.enumeration(streams)), loader)) {
        value = (T) in.readObject();
      } catch (IOException | ClassNotFoundException e) {
        throw new IllegalStateException("The driver and the executors have different code.", e);
      }
    }
    return value;
  }

  private static final class ChunkedOutputStream extends OutputStream {
    private final List<byte[]> chunks = new ArrayList<>();
    private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();

    @Override
    public void write(int byteValue) {
      chunk.write(byteValue);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      chunk.write(bytes, offset, length);
      if (chunk.size() >= CHUNK_BYTES) {
        flush();
      }
    }

    @Override
    public void flush() {
      chunks.add(chunk.toByteArray());
      chunk.reset();
    }

    @Override
    public void close() {
      flush();
    }
  }

  private static final class ClassLoaderInputStream extends ObjectInputStream {
    private final ClassLoader loader;

    ClassLoaderInputStream(InputStream in, ClassLoader loader) throws IOException {
      super(in);
      this.loader = loader;
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass type)
        throws IOException, ClassNotFoundException {
      try {
        return Class.forName(type.getName(), false, loader);
      } catch (ClassNotFoundException _) {
        return super.resolveClass(type);
      }
    }
  }
}

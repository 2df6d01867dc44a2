package org.bdmrf.io.table;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.bdmrf.format.TableSource;

/** A stream that is decompressed if it is gzipped, and whose first bytes can be inspected. */
record StreamSource(
    String name,
    Optional<Path> path,
    InputStream stream,
    byte[] head,
    Charset encoding,
    Optional<String> sheet)
    implements TableSource {
  private static final byte[] GZIP_SIGNATURE = HexFormat.of().parseHex("1f8b");
  private static final int BUFFER_SIZE = 1 << 16;

  static StreamSource open(
      InputStream bytes, String name, Optional<Path> path, ReaderSettings settings)
      throws IOException {
    InputStream raw = new BufferedInputStream(bytes, BUFFER_SIZE);
    boolean gzipped = Arrays.equals(peek(raw, GZIP_SIGNATURE.length), GZIP_SIGNATURE);
    InputStream stream =
        gzipped ? new BufferedInputStream(new GZIPInputStream(raw, BUFFER_SIZE)) : raw;
    Optional<Path> seekable =
        path.filter(p -> Files.isDirectory(p) || (!gzipped && Files.isRegularFile(p)));
    byte[] head = peek(stream, MAX_SIGNATURE_LENGTH);
    return new StreamSource(name, seekable, stream, head, settings.encoding, settings.sheet);
  }

  @Override
  public boolean hasSuffix(String suffix) {
    String actual = name.toLowerCase(Locale.ROOT);
    String expected = suffix.toLowerCase(Locale.ROOT);
    return actual.endsWith(expected) || actual.endsWith(expected + ".gz");
  }

  @Override
  public boolean startsWith(byte[] signature) {
    return Arrays.equals(Arrays.copyOf(head, Math.min(head.length, signature.length)), signature);
  }

  private static byte[] peek(InputStream stream, int length) throws IOException {
    stream.mark(length);
    byte[] bytes = stream.readNBytes(length);
    stream.reset();
    return bytes;
  }
}

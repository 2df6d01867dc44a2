package org.bdmrf.format;

import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;

/** A file, a directory or a stream, and the user's settings for reading it. */
public interface TableSource {
  /** The number of leading bytes that {@link #startsWith} can compare. */
  int MAX_SIGNATURE_LENGTH = 1024;

  /** The name to use in messages: a path, or a description such as "standard input". */
  String name();

  /** Whether the name, less any ".gz", ends in a suffix such as ".mtx", in any letter case. */
  boolean hasSuffix(String suffix);

  /** Whether the decompressed content starts with the given bytes. */
  boolean startsWith(byte[] signature);

  /** The content, decompressed if it is gzipped; empty for a directory. It can be read once. */
  InputStream stream();

  /** The directory or uncompressed regular file, for a format that needs random access. */
  Optional<Path> path();

  /** The encoding of text that does not declare one. */
  Charset encoding();

  /** The table to read from a file that holds several, if the user named one. */
  Optional<String> sheet();
}

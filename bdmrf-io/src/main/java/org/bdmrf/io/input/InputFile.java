package org.bdmrf.io.input;

import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.bdmrf.data.InputException;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.MemoryFiles;

/** Passes a file to a parser, and converts an I/O failure to an {@link InputException}. */
public final class InputFile {
  @FunctionalInterface
  public interface Parser<T> {
    T parse(InputStream bytes) throws IOException;
  }

  private InputFile() {}

  public static <T> T read(Path file, Parser<T> parser) {
    Optional<Content> inMemory = MemoryFiles.findInput(file);
    if (Files.isDirectory(file)) {
      throw new InputException("%s is a directory; name a file in it, such as model.json.", file);
    }
    if (inMemory.isEmpty() && Files.notExists(file)) {
      throw new InputException("There is no file %s; check its path.", file);
    }
    // Unlike the stream of Files.newInputStream, this one also works on a pipe.
    try (InputStream bytes =
        inMemory.isPresent() ? openContent(inMemory.get()) : new FileInputStream(file.toFile())) {
      return parser.parse(bytes);
    } catch (IOException e) {
      String reason = Files.isReadable(file) ? e.getMessage() : "permission denied";
      throw new InputException("%s cannot be read (%s).", file, reason);
    }
  }

  private static InputStream openContent(Content content) throws IOException {
    StringWriter text = new StringWriter();
    content.writeTo(text);
    return new ByteArrayInputStream(text.toString().getBytes(StandardCharsets.UTF_8));
  }
}

package org.bdmrf.io.format;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.io.table.TableFile;
import org.bdmrf.io.table.TableReader;

/** Reads the files that generate.py wrote, and shows a table's types and cells as text. */
final class Fixtures {
  static final Path DIRECTORY = Path.of("src/test/resources/org/bdmrf/io/format");

  private Fixtures() {}

  /** The content, decompressed if it is gzipped. */
  static byte[] readBytes(String name) throws IOException {
    try (InputStream file = Files.newInputStream(DIRECTORY.resolve(name))) {
      return (name.endsWith(".gz") ? new GZIPInputStream(file) : file).readAllBytes();
    }
  }

  static TableFile read(byte[] content) {
    return new TableReader().withSparseColumns().read(new ByteArrayInputStream(content), "input");
  }

  static List<String> format(TableFile file) {
    return file.table().columns().stream().map(Fixtures::format).toList();
  }

  private static String format(Column column) {
    String type =
        column instanceof LabelColumn labels
            ? labels.ordered() ? String.join("<", labels.levels()) : "text"
            : "number";
    return IntStream.range(0, column.size())
        .mapToObj(column::formatCell)
        .collect(Collectors.joining("|", column.name() + " (" + type + ") ", ""));
  }
}

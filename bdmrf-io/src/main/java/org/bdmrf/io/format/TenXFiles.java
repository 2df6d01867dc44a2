package org.bdmrf.io.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.bdmrf.data.InputException;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;

/**
 * The three files of a 10x Genomics export: a matrix of features by cells, and the names of both.
 * They may be gzipped, and may share a prefix, as those from GEO do.
 */
record TenXFiles(Path directory, String prefix) {
  private static final String MATRIX = "matrix.mtx";

  /** The export of a directory that holds one, or of a matrix file that has barcodes beside it. */
  static Optional<TenXFiles> find(Path path) {
    if (!Files.isDirectory(path)) {
      return fromMatrix(path).filter(files -> files.findFile("barcodes.tsv").isPresent());
    }
    try (Stream<Path> entries = Files.list(path)) {
      List<TenXFiles> exports =
          entries.flatMap(file -> fromMatrix(file).stream()).distinct().toList();
      return exports.size() == 1 ? Optional.of(exports.getFirst()) : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Optional<TenXFiles> fromMatrix(Path file) {
    String name = String.valueOf(file.getFileName()).replaceFirst("\\.gz$", "");
    return name.endsWith(MATRIX) && !name.startsWith(".")
        ? Optional.of(
            new TenXFiles(
                file.resolveSibling(""), name.substring(0, name.length() - MATRIX.length())))
        : Optional.empty();
  }

  void read(TableSource source, TableSink sink) throws IOException {
    List<String> barcodes =
        readRecords(requireFile("barcodes.tsv")).stream().map(cells -> cells[0]).toList();
    // Each record has an accession, then perhaps a symbol, then perhaps a type.
    List<String[]> features =
        readRecords(findFile("genes.tsv").orElseGet(() -> requireFile("features.tsv")));
    List<String> names =
        Sheets.selectFeatures(
            features.stream()
                .map(cells -> cells[cells.length > 1 && !cells[1].isEmpty() ? 1 : 0])
                .toList(),
            features.stream()
                .map(cells -> cells.length > 2 ? cells[2] : "Gene Expression")
                .toList(),
            source,
            sink);
    Path matrix = requireFile(MATRIX);
    try (InputStream raw = Files.newInputStream(matrix);
        InputStream bytes = decompress(raw, matrix)) {
      new MatrixMarketParser(bytes, matrix.toString())
          .readMatrix(true)
          .addTo(sink, barcodes, names);
    }
  }

  private Optional<Path> findFile(String name) {
    return Stream.of(name, name + ".gz")
        .map(file -> directory.resolve(prefix + file))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  private Path requireFile(String name) {
    return findFile(name)
        .orElseThrow(() ->
            new InputException(
                "There is no file %s, gzipped or not. A 10x export needs its matrix, barcodes and features.",
                directory.resolve(prefix + name)));
  }

  private static List<String[]> readRecords(Path file) throws IOException {
    try (InputStream raw = Files.newInputStream(file);
        InputStream bytes = decompress(raw, file)) {
      return StandardCharsets.UTF_8
          .decode(SizeLimits.readContent(bytes, file.toString()))
          .toString()
          .lines()
          .filter(line -> !line.isBlank())
          .map(line -> line.split("\t", -1))
          .toList();
    }
  }

  private static InputStream decompress(InputStream raw, Path file) throws IOException {
    return file.toString().endsWith(".gz") ? new GZIPInputStream(raw, 1 << 16) : raw;
  }
}

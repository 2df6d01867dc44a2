package org.bdmrf.io.format;

import static org.bdmrf.data.Diagnostic.Kind.INPUT_INTERPRETED;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.format.TableFormat;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;

/** A Matrix Market file, or a 10x Genomics directory that holds one. */
public final class MatrixMarketFormat implements TableFormat {
  public MatrixMarketFormat() {}

  @Override
  public String name() {
    return "matrix-market";
  }

  @Override
  public String description() {
    return "A Matrix Market file, or a 10x Genomics directory that holds one.";
  }

  @Override
  public boolean accepts(TableSource source) {
    return source.startsWith("%%MatrixMarket".getBytes(StandardCharsets.US_ASCII))
        || source.path().filter(Files::isDirectory).flatMap(TenXFiles::find).isPresent();
  }

  @Override
  public int priority() {
    return -1;
  }

  @Override
  public void read(TableSource source, TableSink sink) throws IOException {
    Optional<TenXFiles> files = TenXFiles.find(Path.of(source.name()));
    if (files.isPresent()) {
      files.get().read(source, sink);
      return;
    }
    MatrixMarketParser parser = new MatrixMarketParser(source.stream(), source.name());
    parser
        .readMatrix(false)
        .addTo(
            sink,
            createNames("row", parser.rowCount()),
            createNames("column", parser.columnCount()));
    sink.report(
        Diagnostic.of(
            INPUT_INTERPRETED,
            "Took the rows for cases and numbered the columns, since no barcodes.tsv and features.tsv are beside the matrix."));
  }

  private static List<String> createNames(String prefix, int count) {
    return IntStream.rangeClosed(1, count).mapToObj(number -> prefix + number).toList();
  }
}

package org.bdmrf.io.format;

import io.jhdf.HdfFile;
import io.jhdf.storage.HdfBackingStorage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.Table;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;

/** Reads one table of an AnnData file or of a 10x Genomics HDF5 file. */
final class SingleCellFile {
  private static final String ANNOTATIONS = "obs";
  private static final String RAW = "raw";

  private final Hdf5Node root;
  private final TableSource source;
  private final TableSink sink;

  private SingleCellFile(Hdf5Node root, TableSource source, TableSink sink) {
    this.root = root;
    this.source = source;
    this.sink = sink;
  }

  static void read(TableSource source, TableSink sink) throws IOException {
    try (HdfFile file =
        source.path().isPresent()
            ? new HdfFile(source.path().get())
            : HdfFile.fromByteBuffer(SizeLimits.readContent(source.stream(), source.name()))) {
      HdfBackingStorage storage = file.getHdfBackingStorage();
      if (storage.size() < storage.getSuperblock().getEndOfFileAddress()) {
        throw new InputException(
            "%s is truncated: it has %,d of its %,d bytes. Copy or save it again.",
            source.name(), storage.size(), storage.getSuperblock().getEndOfFileAddress());
      }
      new SingleCellFile(new Hdf5Node(source.name(), file), source, sink).readTable();
    }
  }

  private void readTable() {
    if (root.findChild(ANNOTATIONS).filter(Hdf5Node::isGroup).isPresent()) {
      readAnnData();
    } else if (root.findChild("matrix")
        .flatMap(matrix -> matrix.findChild("barcodes"))
        .isPresent()) {
      readTenX(root.getDescendant("matrix"));
    } else {
      throw new InputException(
          "%s is an HDF5 file, but not from anndata 0.7 or Cell Ranger 3 or later. Convert it to h5ad, as scanpy does for loom, or to CSV.",
          source.name());
    }
  }

  private void readTenX(Hdf5Node matrix) {
    List<String> barcodes = matrix.getDescendant("barcodes").readTexts();
    List<String> names =
        Sheets.selectFeatures(
            matrix.getDescendant("features/name").readTexts(),
            matrix.getDescendant("features/feature_type").readTexts(),
            source,
            sink);
    Hdf5Matrices.readCompressed(matrix, barcodes.size(), names.size(), true)
        .addTo(sink, barcodes, names);
  }

  private void readAnnData() {
    Hdf5Node annotations = root.getDescendant(ANNOTATIONS);
    List<String> annotationNames =
        annotations
            .findAttribute("column-order")
            .map(Hdf5Node::listElements)
            .orElse(List.of())
            .stream()
            .map(String::valueOf)
            .toList();
    List<String> sheets = new ArrayList<>();
    root.findChild("X").ifPresent(_ -> sheets.add("X"));
    root.findChild("layers")
        .ifPresent(layers -> layers.listChildren().forEach(name -> sheets.add("layers/" + name)));
    root.findChild(RAW).flatMap(raw -> raw.findChild("X")).ifPresent(_ -> sheets.add(RAW));
    if (!annotationNames.isEmpty()) {
      sheets.add(ANNOTATIONS);
    }
    String sheet = Sheets.select(sheets, source, sink);
    List<String> ids = readIndex(annotations);
    if (sheet.equals(ANNOTATIONS)) {
      sink.addColumn(LabelColumn.of(Table.ROW_IDS, ids));
      annotationNames.forEach(name -> sink.addColumn(readColumn(annotations, name)));
      return;
    }
    boolean isRaw = sheet.equals(RAW);
    readMatrix(root.getDescendant(isRaw ? "raw/X" : sheet))
        .addTo(sink, ids, readIndex(root.getDescendant(isRaw ? "raw/var" : "var")));
  }

  private static SparseMatrixBuilder readMatrix(Hdf5Node matrix) {
    if (!matrix.isGroup()) {
      return Hdf5Matrices.readDense(matrix);
    }
    double[] shape = Hdf5Node.toDoubles(matrix.findAttribute("shape").orElseThrow());
    boolean byCell = matrix.findAttribute("encoding-type").orElseThrow().equals("csr_matrix");
    return Hdf5Matrices.readCompressed(matrix, (long) shape[0], (long) shape[1], byCell);
  }

  private static List<String> readIndex(Hdf5Node frame) {
    Column index = readColumn(frame, frame.findAttribute("_index").orElse("_index").toString());
    return IntStream.range(0, index.size()).mapToObj(index::formatCell).toList();
  }

  /** A data frame's column: a plain array, values with a mask, or codes with their categories. */
  private static Column readColumn(Hdf5Node frame, String name) {
    Hdf5Node column = frame.getDescendant(name);
    TypedColumnBuilder cells = new TypedColumnBuilder(0);
    // Before anndata 0.8, the categories were apart from the codes, and had the attribute.
    Optional<Hdf5Node> categories =
        column
            .findChild("categories")
            .or(() -> frame.findChild("__categories").flatMap(group -> group.findChild(name)));
    if (categories.isPresent()) {
      List<String> levels =
          categories.get().findChild("values").orElse(categories.get()).readTexts();
      for (Object code : column.findChild("codes").orElse(column).readValues()) {
        int index = ((Number) code).intValue();
        cells.add(index < 0 ? null : levels.get(index));
      }
      Object ordered =
          column
              .findAttribute("ordered")
              .or(() -> categories.get().findAttribute("ordered"))
              .orElse(false);
      return cells.toLabels(name, levels, Boolean.parseBoolean(ordered.toString()));
    }
    List<Object> values = column.findChild("values").orElse(column).readValues();
    List<String> mask = column.findChild("mask").map(Hdf5Node::readTexts).orElse(List.of());
    for (int row = 0; row < values.size(); row++) {
      cells.add(row < mask.size() && Boolean.parseBoolean(mask.get(row)) ? null : values.get(row));
    }
    return cells.build(name);
  }
}

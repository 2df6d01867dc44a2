package org.bdmrf.io.format;

import static org.bdmrf.data.Diagnostic.Kind.INPUT_INTERPRETED;

import dev.hardwood.InputFile;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.reader.BinaryDictionary;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowReader;
import dev.hardwood.schema.ColumnSchema;
import dev.hardwood.schema.SchemaNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Spelling;
import org.bdmrf.data.Table;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;
import org.jspecify.annotations.Nullable;

/** Reads the flat columns of a Parquet file. Only this class loads the Parquet library. */
final class ParquetFile {
  /** What pandas calls an index that has no name. */
  private static final String PANDAS_INDEX = "__index_level_0__";

  private ParquetFile() {}

  static void read(TableSource source, TableSink sink) throws IOException {
    InputFile input =
        source.path().isPresent()
            ? InputFile.of(source.path().get())
            : InputFile.of(SizeLimits.readContent(source.stream(), source.name()));
    try (ParquetFileReader file = ParquetFileReader.open(input)) {
      List<SchemaNode> fields = file.getFileSchema().getRootNode().children();
      int[] flatFields =
          IntStream.range(0, fields.size()).filter(index -> isFlat(fields.get(index))).toArray();
      long rowCount = file.getFileMetaData().numRows();
      SizeLimits.requireShape(source.name(), rowCount, flatFields.length);
      SizeLimits.requireHeap(source.name(), (double) Double.BYTES * rowCount * flatFields.length);
      ColumnSchema[] schemas =
          Arrays.stream(flatFields)
              .mapToObj(index -> ((SchemaNode.PrimitiveNode) fields.get(index)).column())
              .toArray(ColumnSchema[]::new);
      TypedColumnBuilder[] columns = new TypedColumnBuilder[flatFields.length];
      Arrays.setAll(columns, _ -> new TypedColumnBuilder((int) rowCount));
      try (RowReader rows = file.rowReader()) {
        while (rows.hasNext()) {
          rows.next();
          for (int index = 0; index < columns.length; index++) {
            columns[index].add(widenUnsigned(rows.getValue(flatFields[index]), schemas[index]));
          }
        }
      }
      Set<String> orderedNames =
          ArrowSchema.findOrderedFields(file.getFileMetaData().keyValueMetadata());
      for (int index = 0; index < columns.length; index++) {
        String name = schemas[index].name();
        Column column = columns[index].build(name.equals(PANDAS_INDEX) ? Table.ROW_IDS : name);
        if (orderedNames.contains(name) && schemas[index].type() == PhysicalType.BYTE_ARRAY) {
          List<String> order = readDictionary(file, schemas[index]);
          if (order.containsAll(column.asLabels().levels())) {
            column = columns[index].toLabels(column.name(), order, true);
          }
        }
        sink.addColumn(column);
      }
      List<String> nested =
          fields.stream().filter(field -> !isFlat(field)).map(SchemaNode::name).toList();
      if (!nested.isEmpty()) {
        sink.report(
            Diagnostic.of(
                INPUT_INTERPRETED, "Skipped the nested columns %s.", Spelling.formatNames(nested)));
      }
    }
  }

  private static boolean isFlat(SchemaNode field) {
    return field instanceof SchemaNode.PrimitiveNode
        && field.repetitionType() != RepetitionType.REPEATED;
  }

  private static @Nullable Object widenUnsigned(@Nullable Object value, ColumnSchema schema) {
    if (!(schema.logicalType() instanceof LogicalType.IntType type) || type.isSigned()) {
      return value;
    }
    return switch (value) {
      case Integer bits -> Integer.toUnsignedLong(bits);
      case Long bits when bits < 0 -> Long.toUnsignedString(bits);
      case null, default -> value;
    };
  }

  /** Arrow writes a factor's levels, in their order, as the column's dictionary. */
  private static List<String> readDictionary(ParquetFileReader file, ColumnSchema schema)
      throws IOException {
    try (ColumnReader column = file.columnReader(schema.columnIndex())) {
      BinaryDictionary dictionary = column.nextBatch() ? column.getBinaryDictionary() : null;
      return dictionary == null
          ? List.of()
          : IntStream.range(0, dictionary.size()).mapToObj(dictionary::getString).toList();
    }
  }
}

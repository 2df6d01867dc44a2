package org.bdmrf.io.format;

import static org.bdmrf.data.Diagnostic.Kind.INPUT_INTERPRETED;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;
import org.bdmrf.io.table.ValueLabels;

/** Reads the cases of an SPSS system file: plain, bytecode-compressed, or also deflated (zsav). */
final class SpssFile {
  private static final int UNCOMPRESSED = 0;
  private static final int DEFLATED = 2;

  // Any other bytecode is an integer plus the dictionary's bias.
  private static final int PADDING_CODE = 0;
  private static final int END_CODE = 252;
  private static final int LITERAL_CODE = 253;
  private static final int SPACES_CODE = 254;
  private static final int MISSING_CODE = 255;
  private static final long EIGHT_SPACES = 0x2020_2020_2020_2020L;

  private final String source;
  private final SpssDictionary dictionary;
  private final ByteBuffer data;
  private ByteBuffer bytecodes = ByteBuffer.allocate(0);

  private SpssFile(ByteBuffer content, TableSource source) throws DataFormatException {
    this.source = source.name();
    dictionary = new SpssDictionary(content, source);
    data = dictionary.compression == DEFLATED ? inflate(content, source.name()) : content;
  }

  static void read(TableSource source, TableSink sink) throws IOException {
    try {
      new SpssFile(SizeLimits.readContent(source.stream(), source.name()), source).addColumns(sink);
    } catch (BufferUnderflowException | DataFormatException | IllegalArgumentException _) {
      // The last is an unknown encoding or a width that is no number.
      throw new InputException(
          "%s is a truncated or damaged SPSS file. Copy or save it again.", source.name());
    }
  }

  private void addColumns(TableSink sink) {
    List<SpssVariable> variables = dictionary.variables;
    TypedColumnBuilder[] columns = readCases();
    Map<Map<Double, String>, Long> itemCounts =
        variables.stream()
            .collect(Collectors.groupingBy(SpssVariable::listValidLabels, Collectors.counting()));
    for (int index = 0; index < columns.length; index++) {
      SpssVariable variable = variables.get(index);
      boolean isScaleItem =
          itemCounts.getOrDefault(variable.listValidLabels(), 0L)
              >= ValueLabels.MIN_SCALE_ITEM_COUNT;
      sink.addColumn(
          variable.applyLabels(
              columns[index].build(dictionary.decode(variable.name)),
              isScaleItem,
              dictionary::decode));
    }
    dictionary
        .findWeightVariable()
        .ifPresent(variable ->
            sink.report(
                Diagnostic.of(
                    INPUT_INTERPRETED,
                    "SPSS weights the cases by '%s'. To do so here, pass it as %s or %s.",
                    dictionary.decode(variable.name),
                    Setting.WEIGHTS,
                    Setting.FREQUENCIES)));
  }

  private TypedColumnBuilder[] readCases() {
    TypedColumnBuilder[] columns = new TypedColumnBuilder[dictionary.variables.size()];
    boolean isCounted = dictionary.caseCount >= 0;
    requireSize(isCounted ? dictionary.caseCount : 1);
    Arrays.setAll(columns, _ -> new TypedColumnBuilder(0));
    ByteBuffer row = ByteBuffer.allocate(dictionary.getCaseSize()).order(data.order());
    UnaryOperator<String> decoder = dictionary::decode;
    int rowCount = 0;
    while (rowCount != dictionary.caseCount && readCase(row.clear())) {
      requireSize(++rowCount);
      for (int index = 0; index < columns.length; index++) {
        columns[index].add(dictionary.variables.get(index).readValue(row, decoder));
      }
    }
    if (rowCount < dictionary.caseCount) {
      throw new BufferUnderflowException();
    }
    return columns;
  }

  /** A cell takes 8 bytes, in arrays that grow by half. */
  private void requireSize(int rowCount) {
    SizeLimits.requireShape(source, rowCount, dictionary.variables.size());
    SizeLimits.requireHeap(source, 12.0 * rowCount * dictionary.variables.size());
  }

  /** Fills the row, or returns false if the data end before it. */
  private boolean readCase(ByteBuffer row) {
    while (row.hasRemaining()) {
      int code = readBytecode();
      switch (code) {
        case PADDING_CODE -> {}
        case END_CODE -> {
          if (row.position() > 0) {
            throw new BufferUnderflowException();
          }
          return false;
        }
        case LITERAL_CODE -> row.putLong(data.getLong());
        case SPACES_CODE -> row.putLong(EIGHT_SPACES);
        case MISSING_CODE -> row.putDouble(SpssDictionary.SYSTEM_MISSING);
        default -> row.putDouble(code - dictionary.bias);
      }
    }
    return true;
  }

  /** Bytecodes come in blocks of eight, each of which is followed by its literal values. */
  private int readBytecode() {
    if (!bytecodes.hasRemaining()) {
      if (!data.hasRemaining()) {
        return END_CODE;
      }
      if (dictionary.compression == UNCOMPRESSED) {
        return LITERAL_CODE;
      }
      bytecodes = SpssDictionary.readSlice(data, SpssDictionary.SLOT_SIZE);
    }
    return Byte.toUnsignedInt(bytecodes.get());
  }

  /** The zlib streams lie between a header of three offsets and the trailer that it locates. */
  private static ByteBuffer inflate(ByteBuffer content, String source) throws DataFormatException {
    content.getLong();
    long trailerOffset = content.getLong();
    long trailerLength = content.getLong();
    ByteBuffer blocks = SpssDictionary.readSlice(content, trailerOffset - content.position());
    SpssDictionary.readSlice(content, trailerLength);
    ByteArrayOutputStream inflated = new ByteArrayOutputStream();
    byte[] chunk = new byte[1 << 16];
    while (blocks.hasRemaining()) {
      try (Inflater inflater = new Inflater()) {
        inflater.setInput(blocks);
        while (!inflater.finished()) {
          int length = inflater.inflate(chunk);
          if (length == 0 && !inflater.finished()) {
            throw new BufferUnderflowException();
          }
          SizeLimits.requireBufferSize(source, (long) inflated.size() + length);
          inflated.write(chunk, 0, length);
        }
      }
    }
    return ByteBuffer.wrap(inflated.toByteArray()).order(content.order());
  }
}

package org.bdmrf.io.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.SourceText;
import org.bdmrf.data.Table;
import org.bdmrf.format.TableSink;
import org.jspecify.annotations.Nullable;

/**
 * Builds a table from what a format reads. It holds back the first records until they determine the
 * header, the orientation and the decimal mark, and then streams into a {@link CellBuffer}.
 */
final class TableCollector implements TableSink {
  private record RawRecord(long lineNumber, List<@Nullable Object> cells) {}

  private static final int TYPED_SAMPLE_SIZE = 12;

  private final String source;
  private final ReaderSettings settings;
  private final boolean verbatim;
  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private final List<Column> typedColumns = new ArrayList<>();
  private final RecordSample sample = new RecordSample();
  private final List<RawRecord> pendingRecords = new ArrayList<>();
  private RawRecord currentRecord = new RawRecord(0, new ArrayList<>());
  private @Nullable CellBuffer cells;
  private boolean shortRecordsAllowed;
  private boolean decimalCommaPreferred;
  private boolean transposed;
  private Map<String, SourceText> sourceTexts = Map.of();

  /** If {@code verbatim}, every cell stays text, and any record may be short. */
  TableCollector(String source, ReaderSettings settings, boolean verbatim) {
    this.source = source;
    this.settings = settings;
    this.verbatim = verbatim;
  }

  @Override
  public void addRecord(long lineNumber, List<? extends @Nullable Object> values) {
    if (cells != null) {
      cells.addRecord(lineNumber, values);
      return;
    }
    if (sample.add(lineNumber, values.stream().map(CellText::format).toList())) {
      pendingRecords.add(new RawRecord(lineNumber, new ArrayList<>(values)));
    }
    if (sample.isFull()) {
      flushRecords();
    }
  }

  @Override
  public void beginRecord(long lineNumber) {
    if (cells != null) {
      cells.beginRecord(lineNumber);
    } else {
      currentRecord = new RawRecord(lineNumber, new ArrayList<>());
    }
  }

  @Override
  public void addCell(char[] buffer, int offset, int length) {
    if (cells != null) {
      cells.addCell(buffer, offset, length);
    } else {
      currentRecord.cells().add(new String(buffer, offset, length));
    }
  }

  @Override
  public void endRecord() {
    if (cells != null) {
      cells.endRecord();
    } else {
      addRecord(currentRecord.lineNumber(), currentRecord.cells());
    }
  }

  @Override
  public void allowShortRecords() {
    shortRecordsAllowed = true;
  }

  @Override
  public void preferDecimalComma() {
    decimalCommaPreferred = true;
  }

  @Override
  public void addColumn(Column column) {
    typedColumns.add(column);
  }

  @Override
  public void report(Diagnostic diagnostic) {
    diagnostics.add(diagnostic);
  }

  TableFile toTableFile(Optional<String> sha256) {
    boolean typed = !typedColumns.isEmpty() && !shouldTransposeTypedColumns();
    if (typed && !sample.lines().isEmpty()) {
      throw new IllegalStateException("A table format must add records or columns, not both.");
    }
    List<Column> columns = typed ? maskTypedColumns() : inferColumns(toCells());
    if (settings.orientation == Orientation.CHECKED
        || settings.orientation == Orientation.DETECTED) {
      SymmetricMatrix.reject(source, columns);
    }
    Table table =
        new Table(
            source,
            settings.keepsSparse ? columns : DenseColumns.expand(source, columns),
            sourceTexts);
    return new TableFile(table, transposed, diagnostics, sha256);
  }

  /** Judges by the names and the first column, as for records. {@link #flushRecords} reports it. */
  private boolean shouldTransposeTypedColumns() {
    Column first = typedColumns.getFirst();
    requireRows(first.size());
    List<Line> lines =
        IntStream.range(0, Math.min(first.size(), TYPED_SAMPLE_SIZE))
            .mapToObj(row -> new Line(row + 2L, List.of(first.formatCell(row))))
            .toList();
    Header header = new Header(1, typedColumns.stream().map(Column::name).toList(), Set.of());
    return Transposition.shouldTranspose(
        settings.orientation, source, header, lines, new ArrayList<>());
  }

  /** The cells below the header. Typed columns count as a header and records. */
  CellBuffer toCells() {
    if (!typedColumns.isEmpty()) {
      addRecord(1, typedColumns.stream().map(Column::name).toList());
      int rowCount = new Table(source, typedColumns).rowCount();
      for (int row = 0; row < rowCount; row++) {
        List<Object> values = new ArrayList<>();
        for (Column column : typedColumns) {
          values.add(
              column instanceof NumberColumn numbers
                  ? numbers.getValue(row)
                  : column.formatCell(row));
        }
        addRecord(row + 2L, values);
      }
    }
    return cells == null ? flushRecords() : cells;
  }

  private CellBuffer flushRecords() {
    List<Line> lines = shortRecordsAllowed ? sample.padLines() : sample.lines();
    Header header = Header.find(source, lines, diagnostics);
    transposed =
        Transposition.shouldTranspose(settings.orientation, source, header, lines, diagnostics);
    if (!transposed && !verbatim) {
      header = DescriptionRows.skip(header, lines, diagnostics);
    }
    int textColumnCount = verbatim ? Integer.MAX_VALUE : transposed ? 1 : 0;
    CellCodes codes = new CellCodes(detectNumberSyntax());
    CellBuffer buffer =
        new CellBuffer(source, header, codes, textColumnCount, shortRecordsAllowed || verbatim);
    sourceTexts = transposed ? Map.of() : buffer.keepSourceText(settings.keepsSourceText);
    pendingRecords.forEach(record -> buffer.addRecord(record.lineNumber(), record.cells()));
    pendingRecords.clear();
    cells = buffer;
    return buffer;
  }

  private NumberSyntax detectNumberSyntax() {
    if (settings.decimalMark.isPresent()) {
      return new NumberSyntax(settings.decimalMark.get(), true);
    }
    List<String> texts = new ArrayList<>();
    for (RawRecord record : pendingRecords) {
      for (Object cell : record.cells()) {
        if (cell instanceof String text) {
          texts.add(text);
        }
      }
    }
    return NumberSyntax.detect(texts, decimalCommaPreferred);
  }

  private List<Column> inferColumns(CellBuffer buffer) {
    requireRows(buffer.rowCount());
    buffer.validateShortRecords(diagnostics);
    ColumnTyping typing = new ColumnTyping(source, buffer.codes(), settings, diagnostics);
    List<Column> columns =
        transposed
            ? Transposition.createColumns(source, buffer, buffer.codes(), typing, diagnostics)
            : typing.createColumns(buffer);
    typing.reportInterpretations();
    return columns;
  }

  private List<Column> maskTypedColumns() {
    List<String> names = typedColumns.stream().map(Column::name).toList();
    List<MissingMarkers> markers = MissingMarkers.of(source, names, settings);
    return IntStream.range(0, names.size())
        .mapToObj(index -> markers.get(index).mask(typedColumns.get(index)))
        .toList();
  }

  private void requireRows(int rowCount) {
    if (rowCount == 0) {
      throw new InputException("%s has a header but no rows of data; export it again.", source);
    }
  }
}

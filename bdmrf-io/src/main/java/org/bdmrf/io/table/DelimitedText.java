package org.bdmrf.io.table;

import static org.bdmrf.data.Diagnostic.Kind.INPUT_INTERPRETED;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;
import org.jspecify.annotations.Nullable;

/**
 * Parses delimited text. The separator is the one that splits the first records most consistently.
 */
final class DelimitedText {
  /** In order of preference: a file with decimal commas is also split consistently by them. */
  private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|');

  private static final int MAX_SAMPLE_BYTES = 1 << 28;

  /** No text holds these, so a parser that is given them returns whole lines. */
  private static final char NO_SEPARATOR = '\uFFFE';

  private static final char NO_QUOTE = '\uFFFF';

  private final BufferedInputStream bytes;
  private final String name;
  private final Charset encoding;
  private final boolean isSeriesMatrix;
  private final ParsedSample chosen;
  private final Optional<AlignedColumns> alignment;

  /**
   * The first records, parsed with one separator.
   *
   * @param padded whether spaces stand outside quotes, which takes a slower parser
   * @param failed whether the parser failed
   */
  private record ParsedSample(char separator, boolean padded, List<Line> lines, boolean failed) {
    /** How many records have the modal number of cells, if that is more than one. */
    int countConsistentRecords() {
      int modalLength = RecordSample.findModalLength(lines);
      int consistent = 0;
      for (Line line : lines) {
        consistent += modalLength > 1 && line.cells().size() == modalLength ? 1 : 0;
      }
      return consistent;
    }

    /** The fraction of consistent records, which compares samples of different sizes. */
    double computeConsistency() {
      return (double) countConsistentRecords() / Math.max(1, lines.size() + (failed ? 1 : 0));
    }

    /** Whether runs of spaces may explain the records better than this separator does. */
    boolean mayBeAligned() {
      List<Line> records = lines.stream().filter(line -> !line.startsWithHash()).toList();
      if (records.isEmpty()) {
        return false;
      }
      List<String> header = records.getFirst().cells();
      if (separator != ' ') {
        return separator == ',' && header.size() == 1;
      }
      return header.lastIndexOf("") > 0 || header.size() < RecordSample.findModalLength(lines) - 1;
    }

    String joinCells() {
      StringBuilder text = new StringBuilder();
      lines.forEach(line -> line.cells().forEach(text::append));
      return text.toString();
    }

    boolean hasLeftoverQuotes() {
      return lines.stream()
          .flatMap(line -> line.cells().stream())
          .anyMatch(c -> c.startsWith("\""));
    }
  }

  DelimitedText(TableSource source) throws IOException {
    bytes = new BufferedInputStream(source.stream());
    name = source.name();
    encoding = source.encoding();
    isSeriesMatrix = source.startsWith("!Series_".getBytes(StandardCharsets.US_ASCII));
    bytes.mark(MAX_SAMPLE_BYTES);
    chosen = detectSeparator();
    alignment = chosen.mayBeAligned() ? AlignedColumns.detect(sampleLines()) : Optional.empty();
    bytes.mark(0);
  }

  void read(TableSink sink) throws IOException {
    if (chosen.separator() == ';') {
      sink.preferDecimalComma();
    }
    if (isSeriesMatrix) {
      sink.report(
          Diagnostic.of(
              INPUT_INTERPRETED, "Skipped GEO's annotations, the lines that start with '!'."));
    }
    SinkHandler handler = new SinkHandler(sink);
    try {
      // The handler yields no records, so asking for one reads to the end.
      (alignment.isPresent()
              ? createLineParser()
              : createParser(chosen.separator(), chosen.padded()))
          .build(handler, bytes, encoding)
          .forEach(none -> {});
    } catch (UncheckedIOException e) {
      throw new IOException(Objects.requireNonNull(e.getCause()).getMessage(), e);
    } catch (CsvParseException e) {
      // FastCSV wraps whatever the handler throws.
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof InputException inputError
          ? inputError
          : createQuoteError(name, handler.line());
    }
  }

  private ParsedSample detectSeparator() throws IOException {
    ParsedSample best = null;
    ParsedSample commas = parseSample(',');
    String cells = commas.joinCells();
    for (char separator : SEPARATORS) {
      boolean maySeparate = separator != ',' && (commas.failed() || cells.indexOf(separator) >= 0);
      ParsedSample candidate = maySeparate ? parseSample(separator) : commas;
      if (candidate.separator() == separator
          && candidate.computeConsistency() > (best == null ? 0 : best.computeConsistency())) {
        best = candidate;
      }
    }
    if (best != null) {
      return best;
    }
    // Spaces also stand inside cells, so they separate only where nothing else does.
    ParsedSample spaces = parseSample(' ');
    boolean consistent = spaces.countConsistentRecords() >= Math.max(2, spaces.lines().size() - 1);
    return consistent && spaces.lines().get(0).countNonEmptyCells() > 1 ? spaces : commas;
  }

  private ParsedSample parseSample(char separator) throws IOException {
    ParsedSample strict = parseSample(separator, false);
    return strict.failed() || strict.hasLeftoverQuotes() ? parseSample(separator, true) : strict;
  }

  private ParsedSample parseSample(char separator, boolean padded) throws IOException {
    RecordSample sample = new RecordSample();
    boolean failed = false;
    // Well past our own limit, so that our error is raised, which counts the columns.
    CsvRecordHandler handler =
        CsvRecordHandler.builder().maxFields(32 * TableReader.MAX_COLUMNS).build();
    try {
      Iterator<CsvRecord> records =
          createParser(separator, padded).build(handler, bytes, encoding).iterator();
      while (!sample.isFull() && records.hasNext()) {
        CsvRecord record = records.next();
        sample.add(record.getStartingLineNumber(), record.getFields());
      }
    } catch (UncheckedIOException e) {
      throw new IOException(Objects.requireNonNull(e.getCause()).getMessage(), e);
    } catch (CsvParseException e) {
      failed = true;
    }
    bytes.reset();
    return new ParsedSample(separator, padded, sample.lines(), failed);
  }

  /** The lines of the chosen sample, with their spaces, by line number. */
  private SortedMap<Long, String> sampleLines() throws IOException {
    SortedMap<Long, String> lines = new TreeMap<>();
    int lineCount = chosen.lines().size();
    Iterator<CsvRecord> records =
        createLineParser().build(CsvRecordHandler.of(), bytes, encoding).iterator();
    while (lines.size() < lineCount && records.hasNext()) {
      CsvRecord record = records.next();
      if (!record.getField(0).isBlank()) {
        lines.put(record.getStartingLineNumber(), record.getField(0));
      }
    }
    bytes.reset();
    return lines;
  }

  private CsvReader.CsvReaderBuilder createLineParser() {
    return createParser(NO_SEPARATOR, false).quoteCharacter(NO_QUOTE);
  }

  private CsvReader.CsvReaderBuilder createParser(char separator, boolean padded) {
    return CsvReader.builder()
        // GEO leaves the quotes in its annotations unescaped, so they cannot be parsed as records.
        .commentCharacter('!')
        .commentStrategy(isSeriesMatrix ? CommentStrategy.SKIP : CommentStrategy.NONE)
        .detectBomHeader(true)
        .fieldSeparator(separator)
        .trimWhitespacesAroundQuotes(padded)
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
  }

  private static InputException createQuoteError(String name, long line) {
    return new InputException(
        "%s, line %d: a quotation mark is not closed at the end of its cell. Close it, or double"
            + " it if it is part of the text.",
        name, line);
  }

  /** Passes cells to the sink directly from the parser's buffer. */
  private final class SinkHandler extends AbstractBaseCsvCallbackHandler<Object> {
    private final TableSink sink;
    private final int width = RecordSample.findModalLength(chosen.lines());

    SinkHandler(TableSink sink) {
      this.sink = sink;
    }

    long line() {
      return getStartingLineNumber();
    }

    @Override
    protected void handleBegin(long line) {
      sink.beginRecord(line);
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
      if (alignment.isPresent()) {
        for (String cell :
            alignment.get().split(name, line(), new String(buffer, offset, length))) {
          sink.addCell(cell.toCharArray(), 0, cell.length());
        }
        return;
      }
      if (quoted && length >= width && spansRecords(buffer, offset, length)) {
        throw createQuoteError(name, line());
      }
      sink.addCell(buffer, offset, length);
    }

    @Override
    protected @Nullable Object buildRecord() {
      sink.endRecord();
      return null;
    }

    /** An unclosed quote in the last column would take the rows below for one cell's text. */
    private boolean spansRecords(char[] buffer, int offset, int length) {
      int breaks = 0;
      int separators = 0;
      for (int i = offset; i < offset + length; i++) {
        breaks += buffer[i] == '\n' || buffer[i] == '\r' ? 1 : 0;
        separators += breaks > 0 && buffer[i] == chosen.separator() ? 1 : 0;
      }
      return separators >= Math.max(2, Math.max(width - 1, breaks / 2));
    }
  }
}

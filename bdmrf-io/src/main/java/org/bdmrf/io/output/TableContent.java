package org.bdmrf.io.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;

/** An output that is a table, which is available as CSV text or as typed columns. */
public final class TableContent implements Content {
  private final List<String> header;
  private final Consumer<Csv> rows;
  private final Supplier<Table> table;

  TableContent(List<String> header, Consumer<Csv> rows, Supplier<Table> table) {
    this.header = header;
    this.rows = rows;
    this.table = table;
  }

  public Table toTable() {
    return table.get();
  }

  @Override
  public void writeTo(Writer out) throws IOException {
    CsvWriter.CsvWriterBuilder builder = CsvWriter.builder().lineDelimiter(LineDelimiter.LF);
    if (header.size() == 1) {
      builder.quoteStrategy(QuoteStrategies.EMPTY); // Readers skip a blank line.
    }
    CsvWriter writer = builder.build(out);
    Csv csv = new Csv(header, new TextSink(writer, new String[header.size()]));
    try {
      header.forEach(csv::text);
      csv.endRow();
      rows.accept(csv);
      writer.flush();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private record TextSink(CsvWriter writer, String[] row) implements Csv.Sink {
    @Override
    public void setText(int columnIndex, String text) {
      row[columnIndex] = SpreadsheetText.protect(text);
    }

    @Override
    public void setNumber(int columnIndex, double value) {
      row[columnIndex] = Double.isNaN(value) ? "" : NumberColumn.format(value);
    }

    @Override
    public void endRow() {
      writer.writeRecord(row);
    }
  }
}

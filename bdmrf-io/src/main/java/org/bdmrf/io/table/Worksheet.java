package org.bdmrf.io.table;

import static org.bdmrf.io.table.XlsxArchive.getAttribute;
import static org.bdmrf.io.table.XlsxArchive.nextDescendant;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.bdmrf.data.InputException;
import org.bdmrf.format.TableSink;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;

/** Passes a worksheet's rows to a sink. Formulas give their saved values, and dates ISO text. */
final class Worksheet {
  /** Excel's last column is XFD. */
  private static final int MAX_COLUMNS = 16_384;

  private final String source;
  private final Workbook workbook;
  private final TableSink sink;
  private long rowNumber;
  private boolean hasCells;
  private String firstFormulaLocation = "";
  private int formulaCount;
  private boolean hasNonzeroFormula;

  Worksheet(String source, Workbook workbook, TableSink sink) {
    this.source = source;
    this.workbook = workbook;
    this.sink = sink;
  }

  /** Returns whether the sheet has any values. */
  boolean read(XlsxArchive archive, String path) throws IOException {
    archive.forEachElement(path, this::readRow);
    // Some libraries save 0 for every formula, and ask the spreadsheet to calculate them.
    if (workbook.calculatesOnLoad() && formulaCount > 1 && !hasNonzeroFormula) {
      throw createFormulaException(firstFormulaLocation);
    }
    return hasCells;
  }

  private void readRow(XMLStreamReader xml) throws XMLStreamException {
    if (!xml.getLocalName().equals("row")) {
      return;
    }
    String number = getAttribute(xml, "r");
    rowNumber = number.isEmpty() ? rowNumber + 1 : Long.parseLong(number);
    List<Object> cells = new ArrayList<>();
    int column = -1;
    while (nextDescendant(xml, "row")) {
      if (xml.getLocalName().equals("c")) {
        column = parseColumnIndex(getAttribute(xml, "r"), column + 1);
        Object value = readCell(xml, column);
        if (!value.equals("")) {
          while (cells.size() <= column) {
            cells.add("");
          }
          cells.set(column, value);
        }
      }
    }
    if (!cells.isEmpty()) {
      hasCells = true;
      sink.addRecord(rowNumber, cells);
    }
  }

  private Object readCell(XMLStreamReader xml, int column) throws XMLStreamException {
    String type = getAttribute(xml, "t");
    String style = getAttribute(xml, "s");
    String text = null;
    boolean isFormula = false;
    while (nextDescendant(xml, "c")) {
      switch (xml.getLocalName()) {
        case "v" -> text = xml.getElementText();
        case "is" -> text = XlsxArchive.readString(xml);
        case "f" -> isFormula = true;
        default -> {}
      }
    }
    if (isFormula) {
      checkFormula(text, type, column);
    }
    if (text == null || text.isBlank()) {
      return "";
    }
    return switch (type) {
      case "s" -> workbook.getSharedString(Integer.parseInt(text.strip()));
      case "b" -> Boolean.toString(text.equals("1") || text.equalsIgnoreCase("true"));
      case "d" -> text.replaceFirst("T00:00(:00(\\.0+)?)?Z?$", "");
      case "", "n" ->
          NumberSyntax.isNumber(text) && !text.contains(",")
              ? workbook.interpretNumber(NumberInput.parseDouble(text, true), style)
              : text;
      default -> text;
    };
  }

  /** Only a formula that returns text can have an empty result. */
  private void checkFormula(@Nullable String result, String type, int column) {
    if (result == null || (result.isEmpty() && !type.equals("str"))) {
      throw createFormulaException(formatLocation(column));
    }
    if (formulaCount++ == 0) {
      firstFormulaLocation = formatLocation(column);
    }
    hasNonzeroFormula |= !result.equals("0");
  }

  private String formatLocation(int column) {
    return "row " + rowNumber + ", column " + (column + 1);
  }

  private InputException createFormulaException(String location) {
    return new InputException(
        "%s, %s: the formula has no saved value. Open the file in a spreadsheet, let it calculate,"
            + " and save it.",
        source, location);
  }

  /** The index from 0 of a reference such as AB12, which a writer may omit. */
  private int parseColumnIndex(String reference, int defaultIndex) {
    int number = 0;
    for (int i = 0;
        i < reference.length() && reference.charAt(i) >= 'A' && number <= MAX_COLUMNS;
        i++) {
      number = 26 * number + Character.toUpperCase(reference.charAt(i)) - 'A' + 1;
    }
    int index = number == 0 ? defaultIndex : number - 1;
    if (index >= MAX_COLUMNS) {
      throw new InputException(
          "%s, row %d has a cell past a worksheet's limit of %,d columns. Save the table as CSV.",
          source, rowNumber, MAX_COLUMNS);
    }
    return index;
  }
}

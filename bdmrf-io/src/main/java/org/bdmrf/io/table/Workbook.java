package org.bdmrf.io.table;

import static org.bdmrf.data.Diagnostic.Kind.INPUT_INTERPRETED;
import static org.bdmrf.io.table.XlsxArchive.getAttribute;

import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;
import org.bdmrf.io.table.XlsxArchive.Relationship;

/** An xlsx file's list of worksheets, and the strings, styles and settings that they share. */
final class Workbook {
  private record Sheet(String name, String path, boolean visible) {}

  /** An estimate of a string's memory beside its characters. */
  private static final int BYTES_PER_STRING = 50;

  private final TableSource source;
  private final XlsxArchive archive;
  private final List<Relationship> parts;
  private final List<Sheet> sheets = new ArrayList<>();
  private final List<String> sharedStrings = new ArrayList<>();
  private final DateStyles styles = new DateStyles();
  private long sharedByteCount;
  private boolean startsIn1904;
  private boolean calculatesOnLoad;

  private Workbook(TableSource source, XlsxArchive archive) throws IOException {
    this.source = source;
    this.archive = archive;
    String path =
        archive.readRelationships("").stream()
            .filter(part -> part.type().equals("officeDocument"))
            .findFirst()
            .orElseThrow(() -> new IOException("it holds no workbook"))
            .path();
    parts = archive.readRelationships(path);
    archive.forEachElement(path, this::readWorkbookElement);
    for (Relationship part : parts) {
      // Either part may be absent, even if it is listed.
      if (part.type().equals("styles") && archive.contains(part.path())) {
        archive.forEachElement(part.path(), styles::readElement);
      } else if (part.type().equals("sharedStrings") && archive.contains(part.path())) {
        archive.forEachElement(part.path(), this::readSharedString);
      }
    }
  }

  /** Reads the requested worksheet, or else the first visible one that has cells. */
  static void read(TableSource source, TableSink sink) throws IOException {
    try (XlsxArchive archive = new XlsxArchive(source)) {
      new Workbook(source, archive).readSheet(sink);
    }
  }

  String getSharedString(int index) {
    return sharedStrings.get(index);
  }

  /** The number in a cell of this style, or its ISO text if the style shows a date. */
  Object interpretNumber(double number, String style) {
    if (!styles.isDate(style)) {
      return number;
    }
    LocalDate epoch = startsIn1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30);
    return formatDate(
        epoch
            .atStartOfDay()
            .plus(Duration.ofMillis(Math.round(number * Duration.ofDays(1).toMillis()))));
  }

  /** Whether the writer left it to a spreadsheet to calculate the formulas. */
  boolean calculatesOnLoad() {
    return calculatesOnLoad;
  }

  private static String formatDate(LocalDateTime time) {
    return time.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? time.toLocalDate().toString()
        : time.toString();
  }

  private void readSheet(TableSink sink) throws IOException {
    sink.allowShortRecords();
    List<Sheet> candidates = listCandidates();
    for (Sheet sheet : candidates) {
      Worksheet reader = new Worksheet(source.name(), this, sink);
      if (reader.read(archive, sheet.path())) {
        if (candidates.size() > 1) {
          sink.report(
              Diagnostic.of(
                  INPUT_INTERPRETED,
                  "Read the sheet '%s'; choose another with %s.",
                  sheet.name(),
                  Setting.SHEET));
        }
        return;
      }
    }
  }

  private List<Sheet> listCandidates() {
    if (source.sheet().isEmpty()) {
      return sheets.stream().filter(Sheet::visible).toList();
    }
    String requested = source.sheet().get();
    List<String> names = sheets.stream().map(Sheet::name).toList();
    if (!names.contains(requested)) {
      throw new InputException(
          "%s has no sheet '%s'. %s",
          source.name(), requested, Spelling.formatSuggestion(requested, names));
    }
    return List.of(sheets.get(names.indexOf(requested)));
  }

  private void readWorkbookElement(XMLStreamReader xml) {
    switch (xml.getLocalName()) {
      case "workbookPr" -> startsIn1904 |= isTrue(getAttribute(xml, "date1904"));
      case "calcPr" -> calculatesOnLoad = isTrue(getAttribute(xml, "fullCalcOnLoad"));
      case "sheet" -> {
        for (Relationship part : parts) {
          // Chart sheets and macro sheets have other types.
          if (part.id().equals(getAttribute(xml, "id")) && part.type().equals("worksheet")) {
            boolean visible = List.of("", "visible").contains(getAttribute(xml, "state"));
            sheets.add(new Sheet(getAttribute(xml, "name"), part.path(), visible));
          }
        }
      }
      default -> {}
    }
  }

  private void readSharedString(XMLStreamReader xml) throws XMLStreamException {
    if (xml.getLocalName().equals("si")) {
      sharedStrings.add(XlsxArchive.readString(xml));
      sharedByteCount += BYTES_PER_STRING + 2L * sharedStrings.getLast().length();
      long heap = Runtime.getRuntime().maxMemory();
      if (sharedByteCount > heap / 2) {
        throw new InputException(
            "%s has more text than fits in half of Java's %,d MB of memory. Save the sheet as CSV,"
                + " or allow more, as in JAVA_OPTS=-Xmx16g.",
            source.name(), heap >> 20);
      }
    }
  }

  private static boolean isTrue(String attribute) {
    return attribute.equals("1") || attribute.equals("true");
  }
}

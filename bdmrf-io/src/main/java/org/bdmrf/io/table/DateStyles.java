package org.bdmrf.io.table;

import static org.bdmrf.io.table.XlsxArchive.getAttribute;
import static org.bdmrf.io.table.XlsxArchive.nextDescendant;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Which cell styles of a workbook show a number as a date or a time. */
final class DateStyles {
  /** Quoted text, escaped characters, colors, locales and the general format. */
  private static final Pattern LITERALS =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^]]*]|(?i:general|standard)");

  private static final Pattern DATE_FIELD = Pattern.compile("[dmyhsDMYHS]");

  private final Map<String, String> formatById = new HashMap<>();
  private final BitSet dateStyles = new BitSet();

  /** Reads an element of the styles part, in which number formats precede cell styles. */
  void readElement(XMLStreamReader xml) throws XMLStreamException {
    if (xml.getLocalName().equals("numFmt")) {
      formatById.put(getAttribute(xml, "numFmtId"), getAttribute(xml, "formatCode"));
    } else if (xml.getLocalName().equals("cellXfs")) {
      int style = 0;
      while (nextDescendant(xml, "cellXfs")) {
        if (xml.getLocalName().equals("xf")) {
          dateStyles.set(style++, isDateFormat(getAttribute(xml, "numFmtId")));
        }
      }
    }
  }

  boolean isDate(String style) {
    return !style.isEmpty() && dateStyles.get(Integer.parseInt(style));
  }

  private boolean isDateFormat(String id) {
    String format = formatById.get(id);
    if (format != null) {
      return DATE_FIELD.matcher(LITERALS.matcher(format).replaceAll("")).find();
    }
    // ECMA-376, part 1, 18.8.30: 27 to 36 and 50 to 58 are East Asian, and 71 to 81 are Thai.
    int index = id.isEmpty() ? 0 : Integer.parseInt(id);
    return (index >= 14 && index <= 22)
        || (index >= 27 && index <= 36)
        || (index >= 45 && index <= 47)
        || (index >= 50 && index <= 58)
        || (index >= 71 && index <= 81);
  }
}

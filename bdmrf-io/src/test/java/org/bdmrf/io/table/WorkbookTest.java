package org.bdmrf.io.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bdmrf.io.table.Tables.format;
import static org.bdmrf.io.table.Tables.read;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookTest {
  private static byte[] workbook() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var book = new org.dhatim.fastexcel.Workbook(bytes, "test", "1.0")) {
      var data = book.newWorksheet("Data");
      data.value(0, 0, "A title");
      List<String> names = List.of("score", "day", "smoker", "note");
      for (int column = 0; column < names.size(); column++) {
        data.value(2, column, names.get(column));
      }
      for (int row = 0; row < 3; row++) {
        data.value(3 + row, 0, 1.234 * row);
        data.style(3 + row, 0).format("0.0 \"days\";[Red]0.0").set();
        data.value(3 + row, 1, LocalDate.of(2024, 1, 1 + row));
        data.style(3 + row, 1).format("dd/mm/yyyy").set();
        data.value(3 + row, 2, row == 1);
      }
      data.value(4, 3, " late ");
      data.value(3, 0, "0,5");
      var other = book.newWorksheet("Other");
      other.value(0, 0, "x");
      for (int row = 1; row <= 300; row++) {
        other.value(row, 0, row);
      }
    }
    return bytes.toByteArray();
  }

  @Test
  void readsTheFirstSheetWithItsDatesAsDates() throws IOException {
    TableFile file = read(new TableReader(), workbook());
    assertThat(format(file.table()))
        .containsExactly(
            "score # 0.5|1.234|2.468",
            "day $ 2024-01-01|2024-01-02|2024-01-03",
            "smoker $ false|true|false",
            "note $ |late|");
    assertThat(file.diagnostics()).anyMatch(d -> d.toString().contains("with 'sheet'"));
  }

  @Test
  void readsANamedSheet() throws IOException {
    byte[] bytes = workbook();
    Column column = read(new TableReader().withSheet("Other"), bytes).table().column("x");
    assertThat(((NumberColumn) column).values())
        .containsExactly(IntStream.rangeClosed(1, 300).asDoubleStream().toArray());
    assertThatThrownBy(() -> read(new TableReader().withSheet("other"), bytes))
        .hasMessageContaining("Did you mean 'Other'?");
  }

  @Test
  void readsAWorksheetAfterAChartSheetAndWithoutStyles() throws IOException {
    String rows =
        """
        <row><c t="s"><v>0</v></c><c t="inlineStr"><is><t>day</t></is></c></row>
        <row><c><f>1+1</f><v>2</v></c><c t="d"><v>2024-03-01T00:00:00Z</v></c></row>
        <row><c t="str"><f>""</f><v/></c><c t="d"><v>2024-03-02T09:30:00</v></c></row>
        """;
    assertThat(format(read(new TableReader(), zip(createParts("", rows))).table()))
        .containsExactly("体重 kg # 2|", "day $ 2024-03-01|2024-03-02T09:30:00");
  }

  @ParameterizedTest
  @CsvSource({
    "14, 0, 2024-01-01",
    "31, 0, 2024-01-01",
    "57, 0, 2024-01-01",
    "164, 1, 2028-01-02",
    "2, 0, 45292"
  })
  void readsDatesByTheirStyleAndEpoch(int formatId, int date1904, String expected)
      throws IOException {
    Map<String, String> parts =
        createParts(
            "<workbookPr date1904='" + date1904 + "'/>",
            "<row r='1'><c r='B1' t='s'><v>0</v></c></row><row r='2'><c r='B2' s='1'><v>45292</v></c></row>");
    parts.put(
        "xl/styles.xml",
        """
        <styleSheet><numFmts><numFmt numFmtId='164' formatCode='[$-411]ggge"年"m"月"d"日"'/></numFmts>
        <cellStyleXfs><xf numFmtId='0'/></cellStyleXfs>
        <cellXfs><xf numFmtId='0'><alignment/></xf><xf numFmtId='%d'/></cellXfs></styleSheet>
        """
            .formatted(formatId));
    assertThat(read(new TableReader(), zip(parts)).table().column("体重 kg").formatCell(0))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "<v/>", "<v>0</v>"})
  void refusesFormulasThatWereNeverCalculated(String value) throws IOException {
    String rows =
        "<row><c t='s'><v>0</v></c></row>"
            + ("<row><c><f>1+1</f>" + value + "</c></row>").repeat(2);
    byte[] bytes = zip(createParts("<calcPr fullCalcOnLoad='1'/>", rows));
    assertThatThrownBy(() -> read(new TableReader(), bytes))
        .hasMessageContaining("row 2, column 1: the formula has no saved value");
  }

  @Test
  void anyMutationOfAPartGivesATableOrAMessage() throws IOException {
    Random random = new Random(1);
    String rows =
        "<row r='1'><c r='A1' t='s'><v>0</v></c></row><row r='2'><c r='A2' s='0'><f>1</f><v>1.5</v></c></row>";
    String alphabet = "<>/'-09AZcv ";
    for (int trial = 0; trial < 300; trial++) {
      Map<String, String> parts = createParts("", rows);
      String path = List.copyOf(parts.keySet()).get(random.nextInt(parts.size()));
      StringBuilder xml = new StringBuilder(parts.get(path));
      int index = random.nextInt(xml.length());
      String inserted = String.valueOf(alphabet.charAt(random.nextInt(alphabet.length())));
      parts.put(
          path,
          xml.replace(index, index + random.nextInt(3), inserted.repeat(1 + 11 * (trial % 2)))
              .toString());
      try {
        assertThat(read(new TableReader(), zip(parts)).table().rowCount()).isEqualTo(1);
      } catch (InputException e) {
        assertThat(e).hasMessageStartingWith("t.csv");
      }
    }
  }

  /** A chart sheet, an empty worksheet and one with the given rows. No styles part is written. */
  private static Map<String, String> createParts(String settings, String rows) {
    Map<String, String> parts = new TreeMap<>();
    parts.put("[Content_Types].xml", "<Types/>");
    parts.put(
        "_rels/.rels",
        "<Relationships><Relationship Type='x/officeDocument' Target='xl/workbook.xml'/></Relationships>");
    parts.put(
        "xl/_rels/workbook.xml.rels",
        """
        <Relationships><Relationship Id='a' Type='x/chartsheet' Target='chartsheets/sheet1.xml'/>
        <Relationship Id='b' Type='x/worksheet' Target='empty.xml'/>
        <Relationship Id='c' Type='x/worksheet' Target='/xl/data.xml'/>
        <Relationship Id='d' Type='x/sharedStrings' Target='sharedStrings.xml'/>
        <Relationship Id='e' Type='x/styles' Target='styles.xml'/></Relationships>
        """);
    parts.put(
        "xl/workbook.xml",
        """
        <workbook xmlns:r='r'>%s<sheets><sheet name='Chart' r:id='a'/><sheet name='Cover' r:id='b'/>
        <sheet name='Data' r:id='c'/></sheets></workbook>
        """
            .formatted(settings));
    parts.put(
        "xl/sharedStrings.xml",
        "<sst><si><r><t>体重</t></r><r><t>_x0020_kg</t></r><rPh><t>タイジュウ</t></rPh></si></sst>");
    parts.put(
        "xl/empty.xml", "<worksheet><sheetData><row><c s='0'/></row></sheetData></worksheet>");
    parts.put("xl/data.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
    return parts;
  }

  private static byte[] zip(Map<String, String> parts) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  @Test
  void refusesADamagedFile() throws IOException {
    byte[] cut = Arrays.copyOf(workbook(), 500);
    assertThatThrownBy(() -> read(new TableReader(), cut)).isInstanceOf(InputException.class);
  }
}

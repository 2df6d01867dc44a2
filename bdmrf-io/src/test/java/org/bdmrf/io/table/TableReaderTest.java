package org.bdmrf.io.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bdmrf.io.table.Tables.format;
import static org.bdmrf.io.table.Tables.read;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.specification.ColumnEntry;
import org.bdmrf.io.output.Csv;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableReaderTest {
  private static final String CLEAN =
      """
      name,score,visits,smoker
      ann,1234.5,3,yes
      bob,-0.25,,no
      cy,2,0,yes
      di,0.5,12,yes
      """;

  private static final List<String> EXPECTED =
      List.of(
          "name $ ann|bob|cy|di",
          "score # 1234.5|-0.25|2|0.5",
          "visits # 3||0|12",
          "smoker $ yes|no|yes|yes");

  static Stream<Arguments> savedForms() {
    String semicolons = CLEAN.replace(',', ';').replace('.', ',');
    String quoted = CLEAN.replaceAll("[^,\n]+", "\"$0\"");
    return Stream.of(
        arguments("clean", CLEAN),
        arguments("tabs", CLEAN.replace(',', '\t')),
        arguments("bars", CLEAN.replace(',', '|')),
        arguments("spaces", CLEAN.replace(",,", ",NA,").replace(',', ' ')),
        arguments("semicolons", CLEAN.replace(',', ';')),
        arguments("semicolons, decimal commas", semicolons),
        arguments("tabs, decimal commas", semicolons.replace(';', '\t')),
        arguments("quoted decimal commas", quoted.replace('.', ',')),
        arguments("thousands points", semicolons.replace("1234", "1.234")),
        arguments("thousands spaces", semicolons.replace("1234", "1\u00a0234")),
        arguments("thousands commas", quoted.replace("1234", "1,234")),
        arguments("other numerals", CLEAN.replace("-0.25", "−0.25").replace("12,", "１２,")),
        arguments("exponents", CLEAN.replace("1234.5", "1.2345E+03").replace(",3,", ",3.0,")),
        arguments("separator line", "sep=;\n" + semicolons),
        arguments("CRLF", CLEAN.replace("\n", "\r\n")),
        arguments("CR", CLEAN.replace('\n', '\r')),
        arguments("no last line end", CLEAN.strip()),
        arguments("quotes", quoted),
        arguments("spaces around cells", CLEAN.replace(",", " , ")),
        arguments("spaces around quotes", quoted.replace(",", " , ")),
        arguments("spaces before quotes", quoted.replace(",", ", ")),
        arguments("empty rows", "\n" + CLEAN.replace("\nbob", "\n\n  \n,,,\nbob") + ",,,\n\n"),
        arguments("trailing empty columns", CLEAN.replace("\n", ",,\n")),
        arguments("data rows end in a separator", CLEAN.replaceAll("(yes|no)\n", "$1,\n")),
        arguments("leading empty column", CLEAN.replaceAll("(?m)^", ",")),
        arguments("title", "Smoking study\n\n" + CLEAN),
        arguments("padded title", "Smoking study,,,\n,,,\n" + CLEAN),
        arguments("export details", "Exported,2024-01-02\nBy,the clinic\n" + CLEAN),
        arguments("group names", "who,,habits,\n" + CLEAN),
        arguments("comments", "# made by hand; 5\" disk\n# one, two, three, four\n" + CLEAN),
        arguments("many comments", "# a long preamble\n".repeat(2000) + CLEAN),
        arguments("comment below", CLEAN + "# end\n"),
        arguments("totals", CLEAN + "Total,1236.75,15,\n"),
        arguments("letter case", CLEAN.replace("0,yes", "0,YES")),
        arguments("wide letters and a period", CLEAN.replace("0,yes", "0,ｙｅｓ.")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("savedForms")
  void readsTheSameTableFromEveryForm(String form, String text) {
    assertThat(format(read(text))).as(form).isEqualTo(EXPECTED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"NA", "NaN", ".", "#N/A", "n/a", "NULL", " ", "\"\""})
  void recognizesTheStandardMissingMarkers(String spelling) {
    assertThat(format(read(CLEAN.replace(",,", "," + spelling + ",")))).isEqualTo(EXPECTED);
  }

  @Test
  void takesMoreMissingValuesAsNumbersOrText() {
    TableReader reader = new TableReader().withMissing(List.of("-99", "refused"));
    assertThat(format(read(reader, "a,b\n-99.0,x\nRefused,-99\n1,none\n")))
        .containsExactly("a # ||1", "b $ x||none");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void followsAByteOrderMark(String encoding) {
    byte[] bytes = ("\ufeff" + CLEAN).getBytes(Charset.forName(encoding));
    assertThat(format(read(new TableReader(), bytes).table())).isEqualTo(EXPECTED);
  }

  @Test
  void asksForAnEncodingItCannotDecode() {
    Charset windows = Charset.forName("windows-1252");
    byte[] bytes = "a,b\n1,x\n2,é\n".getBytes(windows);
    assertThatThrownBy(() -> read(new TableReader(), bytes))
        .hasMessageContainingAll("line 3", "'encoding'");
    assertThat(format(read(new TableReader().withEncoding(windows), bytes).table()))
        .contains("b $ x|é");
  }

  @Test
  void readsGzipAndRejectsItTruncated() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream zipped = new GZIPOutputStream(bytes)) {
      zipped.write(CLEAN.getBytes(UTF_8));
    }
    assertThat(format(read(new TableReader(), bytes.toByteArray()).table())).isEqualTo(EXPECTED);
    byte[] cut = Arrays.copyOf(bytes.toByteArray(), bytes.size() - 12);
    assertThatThrownBy(() -> read(new TableReader(), cut))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("cannot be read");
  }

  @Test
  void readsATableOfManyColumns() {
    String header =
        IntStream.range(0, 20_000).mapToObj(c -> "g" + c).collect(Collectors.joining("\t"));
    Table table = read(header + "\n" + header.replace("g", ""));
    assertThat(table.column("g19999").formatCell(0)).isEqualTo("19999");
  }

  @Test
  void hashesTheBytes() {
    // From sha256sum.
    assertThat(read(new TableReader().withHash(), "a,b\n1,2\n".getBytes(UTF_8)).sha256())
        .contains("492d5ea496056f1a6a6592241032fab764c321596317930b4fa0e1e8bc3b7470");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"\",\"a\",\"b\"\n\"3\",1,2\n\"8\",5,6\n",
        "a\tb\n3\t1\t2\n8\t5\t6\n",
        "\"a\" \"b\"\n\"3\" 1 2\n\"8\" 5 6\n"
      })
  void namesTheRowNamesOfR(String text) {
    assertThat(format(read(text))).containsExactly("(row id) # 3|8", "a # 1|5", "b # 2|6");
  }

  @Test
  void keepsAHeaderThatStartsWithAHash() {
    assertThat(format(read("# of kids,age\n1,30\n2,40\n")))
        .containsExactly("# of kids # 1|2", "age # 30|40");
  }

  @Test
  void keepsIdsAndGenotypesAsWritten() {
    assertThat(format(read("id,month,snp\n007,01,AA\n120,01,Aa\n013,12,aa\n")))
        .containsExactly("id $ 007|120|013", "month # 1|1|12", "snp $ AA|Aa|aa");
  }

  @Test
  void sortsYesAfterNoInAnyCase() {
    assertThat(read("a\nYes\nno\nYes\nyes\n").column("a").asLabels().levels())
        .containsExactly("no", "Yes");
  }

  @Test
  void guessesNoThousandsWithoutEvidence() {
    String text = "a;b\n1.234;1\n2.500;2\n";
    assertThat(format(read(text))).contains("a $ 1.234|2.500");
    assertThat(format(read(new TableReader().withDecimalMark('.'), text)))
        .contains("a # 1.234|2.5");
    assertThat(format(read(new TableReader().withDecimalMark(','), text)))
        .contains("a # 1234|2500");
  }

  @Test
  void restoresTextThatWasEscapedForASpreadsheet() throws IOException {
    List<String> texts = List.of("=1+1", "<script>", "a\"b", "日本語", "-x", "'@y", "a,b", "c\nd");
    Table table = new Table("t", texts.stream().map(name -> LabelColumn.of(name, texts)).toList());
    StringWriter written = new StringWriter();
    Csv.of(table).writeTo(written);
    assertThat(format(read(written.toString()))).isEqualTo(format(table));
  }

  @Test
  void transposesATableWithVariablesInRows() {
    String text = "gene,s1,s2,s3\nnan,1,2,NA\n1.10,x,y,x\n";
    List<String> transposed = List.of("(row id) $ s1|s2|s3", "nan # 1|2|", "1.10 $ x|y|x");
    for (Orientation orientation : List.of(Orientation.VARIABLES_IN_ROWS, Orientation.DETECTED)) {
      assertThat(format(read(new TableReader().withOrientation(orientation), text)))
          .isEqualTo(transposed);
    }
    assertThat(
            read(new TableReader().withOrientation(Orientation.VARIABLES_IN_COLUMNS), text)
                .rowCount())
        .isEqualTo(2);
  }

  static Stream<Arguments> malformedInputs() {
    return Stream.of(
        arguments("", "is empty"),
        arguments("a,b\n", "no rows"),
        arguments("a,b,a\n1,2,3\n", "duplicate name 'a', in columns 1 and 3"),
        arguments("a,,c\n1,2,3\n", "column 2 has values but no name"),
        arguments("a,,,d\n1,2,3,4\n5,6,7,8\n", "column 2 has values but no name"),
        arguments("0.5,1,-2\n1,2,3\n", "no header"),
        arguments(CLEAN.replace("cy,2,", "cy,"), "line 4 has 3 cells, but the header has 4"),
        arguments(CLEAN.replace("cy,2,", "cy,2,5,"), "line 4 has more cells"),
        arguments(CLEAN.replace(",no", ",\"no"), "line 3: a quotation mark"),
        arguments(CLEAN.replace("bob", "\"bob\"by"), "line 3: a quotation mark"),
        arguments("gene,a,b,c\nTP53,1,2,3\n", "'transpose'"),
        arguments(",a,b,c\nENSG00000141510.18,1,2,3\n", "named like genes"),
        arguments(",Sample1,Sample2,Sample3\nTP53,1,2,3\n", "'transpose'"),
        arguments("a,".repeat(TableReader.MAX_COLUMNS) + "a\n", "the limit is 500,000"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("malformedInputs")
  void namesTheError(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("t.csv", message);
  }

  @Test
  void rejectsAMissingFileAndADirectory(@TempDir Path directory) {
    assertThatThrownBy(() -> new TableReader().read(directory.resolve("no.csv")))
        .hasMessageContaining("There is no file");
    assertThatThrownBy(() -> new TableReader().read(directory))
        .hasMessageContaining("is a directory");
  }

  @Test
  void readsAListOfColumnsAsTyped(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("columns.csv");
    Files.writeString(file, "My columns\nFamily;Column;note\ngamma:shape=2 ;1.10;x\nNA;NA\n");
    assertThat(OptionTable.readColumns(file))
        .containsExactly(
            new ColumnEntry("1.10", "gamma:shape=2", "", ""), new ColumnEntry("NA", "", "", ""));
    Files.writeString(file, "column,famly\na,gaussian\n");
    assertThatThrownBy(() -> OptionTable.readColumns(file))
        .hasMessageContaining("Did you mean 'family'?");
  }

  @Test
  void skipsTheQuestionsAndImportIdsOfQualtrics() {
    String ids = "\"{\"\"ImportId\"\":\"\"QID1\"\"}\"";
    assertThat(format(read("q1,q2\n\"How\nold?\",Why?\n" + ids + "," + ids + "\n1,2\n3,4\n")))
        .containsExactly("q1 # 1|3", "q2 # 2|4");
  }

  @Test
  void keepsAnnotationsAndUnassignedReadsOutOfACountMatrix() {
    String text =
        "Geneid,Chr,Start,Length,x,y\nTP53,chr17,76,25,1,2\nMYC,chr8,12,45,3,4\n__ambiguous,,,,9,9\n";
    assertThat(format(read(new TableReader().withOrientation(Orientation.DETECTED), text)))
        .containsExactly("(row id) $ x|y", "TP53 # 1|2", "MYC # 3|4");
  }

  @Test
  void aMissingCodeMayHoldInSomeColumnsOnly() {
    TableReader reader = new TableReader().withMissing(List.of("q*=9", "-99"));
    assertThat(format(read(reader, "age,q1,q2\n9,9,1\n-99,2,-99\n")))
        .containsExactly("age # 9|", "q1 # |2", "q2 # 1|");
  }
}

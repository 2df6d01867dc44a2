package org.bdmrf.io.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bdmrf.io.table.Tables.format;
import static org.bdmrf.io.table.Tables.read;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The layouts, markers and number formats that other programs export. */
class ExportLayoutTest {
  private static final String ROWS = "1,2.5,a\n2,3.5,b\n3,4.5,a\n4,5.5,a\n5,6.5,b\n6,7.5,a\n";
  private static final String COLUMNS =
      "x # 1|2|3|4|5|6; y # 2.5|3.5|4.5|5.5|6.5|7.5; z $ a|b|a|a|b|a";

  static Stream<Arguments> layouts() {
    return Stream.of(
        arguments("x,y,z\nHow old?,How tall?,Which?\n" + ROWS, COLUMNS),
        arguments("x,y,z\nAge,Height,Group\nyears,cm,\n" + ROWS, COLUMNS),
        arguments(
            "p,q\nDo you smoke?,Do you drink?\n" + "yes,no\nno,no\n".repeat(4),
            "p $ yes|no|yes|no|yes|no|yes|no; q $ no|no|no|no|no|no|no|no"),
        arguments("x,y,z\n[kg],[kg],\n" + ROWS, COLUMNS),
        arguments("a,b,c\n1,2\n3\n4,5,x\n6,7\n", "a # 1|3|4|6; b # 2||5|7; c $ ||x|"),
        arguments("   a     b\n 1.5    -2\n10.5   300\n", "a # 1.5|10.5; b # -2|300"),
        arguments("a    b\n1,5  2,5\n10,5 3,5\n7,5  1,5\n", "a # 1.5|10.5|7.5; b # 2.5|3.5|1.5"),
        arguments("   a  b\n1 10  5\n2  7 12\n", "(row id) # 1|2; a # 10|7; b # 5|12"),
        arguments(
            """
            Trial results

            age group  mood        n
            ---------  ----------  --
            young      very good   12
            old                    7
            old        bad
            """,
            "age group $ young|old|old; mood $ very good||bad; n # 12|7|"),
        arguments("a b c\n1  3\n4 5 6\n", "a # 1|4; b # |5; c # 3|6"),
        arguments("mood\nvery  good\nbad\n", "mood $ very  good|bad"),
        arguments(
            "#SampleID\tsite\tph\n#q2:types\tcategorical\tnumeric\n# pilot\t\t\ns1\t1\t6.5\n#s2\t2\t7\ns3\t2\t7\n",
            "#SampleID $ s1|s3; site $ 1|2; ph # 6.5|7"),
        arguments("#SampleID\tsite\ns1\tgut\ns2\tskin\n", "#SampleID $ s1|s2; site $ gut|skin"),
        arguments("sample-id\tph\n#q2:types\tnumeric\ns1\t6\n", "sample-id $ s1; ph # 6"),
        arguments("no,x\n#1,5\n#2,6\n", "no $ #1|#2; x # 5|6"),
        arguments(
            "# Constructed from biom file\n#OTU ID\ts1\ts2\ts3\ttaxonomy\nf1\t1.0\t0.0\t2.0\tk__Bacteria\n",
            "(row id) $ s1|s2|s3; f1 # 1|0|2"),
        arguments(
            """
            !Series_title\t"A "quoted" word, and; more"

            !Sample_title\t"a"\t"b"\t"c"
            !series_matrix_table_begin
            "ID_REF"\t"GSM1"\t"GSM2"\t"GSM3"
            "1007_s_at"\t1.5\tnull\t3
            !series_matrix_table_end
            """,
            "(row id) $ GSM1|GSM2|GSM3; 1007_s_at # 1.5||3"),
        arguments(
            """
            #Patient\tAge\tSex
            #STRING\tNUMBER\tSTRING
            #1\t1\t1
            PATIENT_ID\tAGE\tSEX
            p1\t[Not Available]\tMale
            p2\t61\t[Unknown]
            """,
            "PATIENT_ID $ p1|p2; AGE # |61; SEX $ Male|"));
  }

  static Stream<Arguments> cells() {
    return Stream.of(
        arguments("x\n70.5 kg\n81kg\nNA\n0\n", "x # 70.5|81||0"),
        arguments("x;y\n12,5\u00a0%;1.200,50 €\n3 %;-7,00 €\n", "x # 12.5|3; y # 1200.5|-7"),
        arguments("x\ty\n-$1,200.50\tCHF 1'200\n$3.00\tCHF -4\n", "x # -1200.5|3; y # 1200|-4"),
        arguments("x,y\n1 day,5.1 mmol/L\n12 days,4 mmol/L\n", "x # 1|12; y # 5.1|4"),
        arguments(
            "x,y,z\n70 kg,12%,8q\n150 lb,0.5,1q\n", "x $ 70 kg|150 lb; y $ 12%|0.5; z $ 8q|1q"),
        arguments("x,y\n1,1\n?,?\n2,2\n*,1\n3,2\n", "x # 1||2||3; y $ 1|?|2|1|2"),
        arguments("x\nyes\n?\nno\n", "x $ yes|?|no"),
        arguments(
            "x,y\nnull,null\npresent,red\npresent,blue\n",
            "x $ null|present|present; y $ |red|blue"));
  }

  @ParameterizedTest
  @MethodSource({"layouts", "cells"})
  void readsTheExpectedColumns(String text, String expected) {
    assertThat(String.join("; ", format(read(text)))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"refused,refused,", "<0.5,n.d.,c", "old,1.5,c", "old,tall,a"})
  void keepsAFirstRowThatMayBeACase(String row) {
    assertThat(read("x,y,z\n" + row + "\n" + ROWS).rowCount()).isEqualTo(7);
  }

  @Test
  void padsRareShortRowsIfOtherEmptyCellsAreWritten() {
    Table table = read("a,b,c\n1,,3\n4,5\n7\n" + "1,2,3\n".repeat(60));
    assertThat(format(table.selectRows(new int[] {0, 1, 2})))
        .containsExactly("a # 1|4|7", "b # |5|", "c # 3||");
  }

  @Test
  void findsTheDecimalMarkBelowTheSampledRows() {
    Column column = read("x;y\n" + "4.202;1\n".repeat(300) + "0.25;2\n").column("x");
    assertThat(((NumberColumn) column).values()).startsWith(4.202).endsWith(0.25);
  }

  @Test
  void turnsADefaultMarkerOffOrOn() {
    String text = "country,x,gene\nNA,NA,null\nZA,1,present\n";
    TableReader reader = new TableReader().withNotMissing(List.of("country=NA"));
    assertThat(format(read(reader.withMissing(List.of("null")), text)))
        .containsExactly("country $ NA|ZA", "x # |1", "gene $ |present");
    assertThat(format(read(new TableReader().withNotMissing(List.of("null")), "x\nnull\neins\n")))
        .containsExactly("x $ null|eins");
  }

  @Test
  void reportsEachInterpretationOnce() {
    byte[] bytes = "a,b,c\n1 kg,2 kg,null\n[Unknown],3 kg,x\n".getBytes(StandardCharsets.UTF_8);
    assertThat(read(new TableReader(), bytes).diagnostics())
        .map(Diagnostic::toString)
        .containsExactly(
            "In 'a', 'b', read numbers with the unit 'kg'.",
            "In 'a', read '[Unknown]' as missing; if it is a value, list it in 'notMissing'.",
            "In 'c', read 'null' as missing; if it is a value, list it in 'notMissing'.");
  }

  static Stream<Arguments> ambiguousInputs() {
    String barcode = "AAACCTGAGAAGGCC";
    return Stream.of(
        arguments("a,b,c\n1,,3\n4,5,6\n7,8", "line 4 has 2 cells"),
        arguments("a,b,c\n1,2\n" + "4,5,6\n".repeat(50) + "7,8\n4,5,6\n", "line 2 has 2 cells"),
        arguments("a    b    c\n" + "1    2    3\n".repeat(9) + "4 5\n", "line 11 has 2 words"),
        arguments(",%1$sA-1,%1$sC.1,pbmc_%1$sG\nCD4,0,1,2\n".formatted(barcode), "'transpose'"),
        arguments("id,a,b,c\nk__Bacteria|p__Firmicutes,0,1,2\n", "'transpose'"),
        arguments(
            ",a,b,c\nBacteroides,0,1,2\nPrevotella copri,1,1,2\nBlautia,0,0,1\nStreptococcus,4,1,2\n",
            "taxa"),
        arguments("a,b,c,d\n1,.2,.3,.4\n.2,1,.5,.6\n.3,.5,1,.7\n.4,.6,.7,1\n", "correlations"),
        arguments("v,M,a,b,c,d\nA,3,4\nB,2,.2,5\nC,4,.3,.5,6\nD,1,.4,.6,.7,2\n", "covariances"),
        arguments(",a,b,c\na,-,,\nb,.4**,-,\nc,.1,.3*,-\n", "correlations"));
  }

  @ParameterizedTest
  @MethodSource("ambiguousInputs")
  void namesTheAmbiguity(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void keepsASquareTableOfCasesAndARecurringOrganism() {
    assertThat(read("a,b,c,d\n1,2,3,4\n2,1,5,6\n3,5,1,7\n4,6,8,1\n").rowCount()).isEqualTo(4);
    assertThat(read("organism,a,b,c\n" + "Klebsiella,1,2,3\n".repeat(9)).rowCount()).isEqualTo(9);
  }
}

package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What prepare and predict make of the cells that they only copy or join on. */
class CopiedCellsTest {
  @TempDir Path directory;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  private List<String> run(Object... arguments) throws IOException {
    Path out = directory.resolve("out.csv");
    CommandRun.assertSuccess(
        Stream.concat(Stream.of(arguments), Stream.of("--out", out)).toArray());
    return Files.readAllLines(out);
  }

  @Test
  void predictCopiesUnusedColumnsExactly() throws IOException {
    Random random = new Random(1);
    StringBuilder table = new StringBuilder("x,y\n");
    StringBuilder rows = new StringBuilder("zip,icd,country,answer,code,x,y\n");
    List<String> copied =
        List.of(
            "00501,401.90,NA,yes,-99,",
            "10001,1e3,CH,YES,12345678901234567890,",
            ",+5,null, Yes.,0.10,");
    for (int row = 0; row < 600; row++) {
      String cells = random.nextGaussian() + "," + random.nextGaussian() + "\n";
      table.append(cells);
      rows.append(row == 300 ? ",,,,,,\n" : "").append(copied.get(row % 3)).append(cells);
    }
    CommandRun.assertSuccess(
        "fit", write("table.csv", table.toString()), "--out", directory.resolve("fit"));
    Path model = directory.resolve("fit/model.json");
    Path data = write("new.csv", rows.toString());

    for (List<String> lines :
        List.of(
            run("predict", model, data, "--na", -99), run("predict", model, data, "--impute"))) {
      assertThat(lines).hasSize(601);
      IntStream.range(0, 600)
          .forEach(row -> assertThat(lines.get(row + 1)).startsWith(copied.get(row % 3)));
    }
  }

  @Test
  void prepareCopiesCellsUnlessOnlyTheirOwnFileExplainsThem() throws IOException {
    Path first =
        write("a.csv", "id,icd,country,dose\n007,401.90,NA,-99\n08,250.00,CH,1\n100,V10,DE,2.50\n");
    Path second = write("b.csv", "id;zip;height\n100;00501;1,75\n8;10001;1,5\n7;00501;2\n");

    assertThat(run("prepare", first, second, "--na", -99))
        .containsExactly(
            "id,icd,country,dose,zip,height",
            "007,401.90,NA,,00501,2",
            "08,250.00,CH,1,10001,1.5",
            "100,V10,DE,2.50,00501,1.75");
  }

  @Test
  void prepareJoinsAMafToOtherAssaysBySampleOrParticipant() throws IOException {
    Path maf =
        write(
            "study.maf",
            """
            #version 2.4
            Hugo_Symbol\tEntrez_Gene_Id\tVariant_Classification\tTumor_Sample_Barcode
            TP53\t7157\tMissense_Mutation\tTCGA-A1-0001-01A-11D-A10Y-09
            TP53\t7157\tNonsense_Mutation\tTCGA-A1-0001-01A-11D-A10Y-09
            KRAS\t3845\tSilent\tTCGA-A1-0001-01A-11D-A10Y-09
            KRAS\t3845\tFrame_Shift_Del\tTCGA-A1-0002-01A-11D-A10Y-09
            MYC\t4609\tIntron\tTCGA-A1-0003-01A-11D-A10Y-09
            """);
    Path expression =
        write(
            "rna.csv",
            """
            gene,TCGA.A1.0001.11A.21R,TCGA.A1.0001.01A.11R,TCGA.A1.0002.06A.11R,TCGA.A1.0002.01B.11R,TCGA.A1.0003.01A.11R,TCGA.A1.0004.11A.11R
            ESR1,9.5,1.5,8.5,2.5,3.5,7.5
            """);
    Path clinical =
        write("clinical.csv", "patient,age\nTCGA-A1-0004,40\nTCGA-A1-0002,61\nTCGA-A1-0001,55\n");

    assertThat(run("prepare", "mut=" + maf, expression))
        .containsExactly(
            "id,mut_KRAS,mut_TP53,ESR1",
            "TCGA-A1-0001-01,0,1,1.5",
            "TCGA-A1-0002-01,1,0,2.5",
            "TCGA-A1-0003-01,0,0,3.5");
    assertThat(run("prepare", clinical, expression))
        .containsExactly("patient,age,ESR1", "TCGA-A1-0002,61,2.5", "TCGA-A1-0001,55,1.5");
  }
}

package org.bdmrf.io.format;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.bdmrf.data.InputException;
import org.bdmrf.format.TableFormat;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;

/** Identifies the binary formats that are not read, and says how to convert each. */
public final class UnsupportedFormat implements TableFormat {
  private static final String ZIP = "PK\3\4";
  private static final String EXTRACT = "Extract the table, or compress it with gzip";
  private static final String EXPORT = "Export the data as CSV";

  /**
   * One format.
   *
   * @param suffix what the name must end in, where the signature is that of a container
   * @param signatures the alternatives for the first bytes, as ISO 8859-1
   */
  private record Kind(String name, String remedy, String suffix, String... signatures) {
    boolean matches(TableSource source) {
      for (String signature : signatures) {
        if (source.startsWith(signature.getBytes(StandardCharsets.ISO_8859_1))) {
          return source.hasSuffix(suffix);
        }
      }
      return false;
    }
  }

  private static final List<Kind> KINDS =
      List.of(
          new Kind(
              "a Stata file",
              "Convert it with Stata's export delimited, or in R with haven::write_sav(haven::read_dta(FILE), \"table.sav\"), which keeps the labels",
              "",
              "<stata_dta>",
              "n\2\1",
              "o\2\1",
              "q\1\1",
              "q\2\1",
              "r\1\1",
              "r\2\1",
              "s\1\1",
              "s\2\1"),
          new Kind(
              "an R object (rds)",
              "Convert it in R with write.csv(readRDS(FILE), \"table.csv\")",
              "",
              "X\n\0\0\0",
              "B\n\2\0",
              "B\n\3\0"),
          new Kind(
              "an R workspace (RData)",
              "In R, load it and save the data frame with write.csv",
              "",
              "RDX2\n",
              "RDX3\n",
              "RDA2\n",
              "RDA3\n"),
          new Kind(
              "a SAS data set",
              "Convert it with PROC EXPORT, or in R with write.csv(haven::read_sas(FILE), \"table.csv\")",
              "",
              "\0".repeat(12) + "\302\352\201\140"),
          new Kind(
              "a SAS transport file",
              "Convert it in R with write.csv(haven::read_xpt(FILE), \"table.csv\")",
              "",
              "HEADER RECORD*******LIB"),
          new Kind(
              "an encrypted SPSS file",
              "Save it without a password",
              "",
              "\34\0\0\0\0\0\0\0ENCRYPTED"),
          new Kind("an Arrow or Feather file", "Save it as Parquet", "", "ARROW1\0", "FEA1\0"),
          new Kind(
              "a MATLAB file",
              "Save the table with writetable",
              "",
              "MATLAB 5.0 MAT",
              "MATLAB 7.3 MAT"),
          new Kind("a NumPy array", "Save it with numpy.savetxt and a header", "", "\223NUMPY"),
          new Kind(
              "a Python pickle",
              "Save the data frame with to_parquet",
              "",
              "\200\2",
              "\200\3",
              "\200\4",
              "\200\5"),
          new Kind("an SQLite database", EXPORT, "", "SQLite format 3\0"),
          new Kind(
              "a PLINK genotype file", "Convert it with PLINK's additive recoding", "", "l\33\1"),
          new Kind("a PDF document", EXPORT, "", "%PDF-"),
          new Kind("an image", EXPORT, "", "\211PNG", "\377\330\377"),
          new Kind("an OpenDocument spreadsheet", "Save it as xlsx or CSV", ".ods", ZIP),
          new Kind("a binary Excel workbook", "Save it as xlsx or CSV", ".xlsb", ZIP),
          new Kind("an Apple Numbers document", EXPORT, ".numbers", ZIP),
          new Kind("a Word document", EXPORT, ".docx", ZIP),
          new Kind("a jamovi file", EXPORT, ".omv", ZIP),
          new Kind("a JASP file", EXPORT, ".jasp", ZIP),
          new Kind(
              "a QIIME 2 artifact",
              "Export it with qiime tools export, and then to TSV with biom convert",
              ".qza",
              ZIP),
          new Kind(
              "a NumPy or SciPy archive", "Save the matrix with scipy.io.mmwrite", ".npz", ZIP),
          new Kind("a zip archive", EXTRACT, ".zip", ZIP),
          new Kind("a 7-Zip or RAR archive", EXTRACT, "", "7z\274\257", "Rar!\32"),
          new Kind("compressed with bzip2", EXTRACT, "", "BZh91AY&SY"),
          new Kind("compressed with xz", EXTRACT, "", "\3757zXZ"),
          new Kind("compressed with Zstandard", EXTRACT, "", "(\265/\375"));

  public UnsupportedFormat() {}

  @Override
  public String name() {
    return "unsupported";
  }

  @Override
  public String description() {
    return "Identifies Stata, R, SAS and other binary files, and says how to convert them.";
  }

  @Override
  public boolean accepts(TableSource source) {
    return findKind(source).isPresent();
  }

  @Override
  public int priority() {
    return -1;
  }

  @Override
  public void read(TableSource source, TableSink sink) {
    Kind kind = findKind(source).orElseThrow();
    throw new InputException(
        "%s is %s, which bdmrf does not read. %s.", source.name(), kind.name(), kind.remedy());
  }

  private static Optional<Kind> findKind(TableSource source) {
    for (Kind kind : KINDS) {
      if (kind.matches(source)) {
        return Optional.of(kind);
      }
    }
    return Optional.empty();
  }
}

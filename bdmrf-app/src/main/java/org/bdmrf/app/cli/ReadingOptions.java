package org.bdmrf.app.cli;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.bdmrf.app.DataSource;
import org.bdmrf.io.table.Orientation;
import org.bdmrf.io.table.TableReader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a command reads its table. */
final class ReadingOptions {
  /** The help for a command's DATA parameter. */
  static final String DATA =
      "A CSV, TSV, xlsx, SPSS, Parquet, h5ad or 10x table, or - for standard input.";

  /** Puts these options after those that describe the table in the help. */
  private static final int HELP_ORDER = 900;

  @Option(
      names = "--na",
      order = HELP_ORDER,
      split = ",",
      paramLabel = "TOKENS",
      description = "More spellings of a missing value, such as -99, or \"q*=9\" in some columns.")
  private List<String> missing = new ArrayList<>();

  @Option(
      names = "--not-na",
      order = HELP_ORDER,
      split = ",",
      paramLabel = "TOKENS",
      description = "Default spellings of a missing value that are values, as in \"country=NA\".")
  private List<String> notMissing = new ArrayList<>();

  @Option(
      names = "--transpose",
      order = HELP_ORDER + 1,
      negatable = true,
      description = "The variables are in rows; or are not, though the names suggest it.")
  private @Nullable Boolean transpose;

  @Option(
      names = "--decimal",
      order = HELP_ORDER + 2,
      paramLabel = "MARK",
      description = "The decimal mark, '.' or ','. Default: as the first rows show.")
  private @Nullable Character decimalMark;

  @Option(
      names = "--encoding",
      order = HELP_ORDER + 3,
      paramLabel = "NAME",
      description = "That of text with no byte-order mark. Default: UTF-8.")
  private @Nullable Charset encoding;

  @Option(
      names = "--sheet",
      order = HELP_ORDER + 4,
      paramLabel = "NAME",
      description = "The sheet of a workbook. Default: the first.")
  private @Nullable String sheet;

  DataSource createSource(Path data) {
    return createSource(data, Orientation.CHECKED);
  }

  DataSource createSource(Path data, Orientation defaultOrientation) {
    TableReader reader =
        new TableReader()
            .withMissing(missing)
            .withNotMissing(notMissing)
            .withOrientation(defaultOrientation);
    if (transpose != null) {
      reader =
          reader.withOrientation(
              transpose ? Orientation.VARIABLES_IN_ROWS : Orientation.VARIABLES_IN_COLUMNS);
    }
    reader = decimalMark == null ? reader : reader.withDecimalMark(decimalMark);
    reader = encoding == null ? reader : reader.withEncoding(encoding);
    reader = sheet == null ? reader : reader.withSheet(sheet);
    DataSource source =
        data.toString().equals("-")
            ? DataSource.of(System.in, "standard input")
            : DataSource.of(data);
    return source.withReader(reader);
  }
}

package org.bdmrf.io.table;

import static org.bdmrf.data.Diagnostic.Kind.INPUT_INTERPRETED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;
import org.bdmrf.inference.preparation.MutationMatrix;

/** Detects and transposes a table that has its variables in rows. */
final class Transposition {
  /** The first column's name in GEO's and BIOM's formats, which always have variables in rows. */
  private static final Pattern FORMAT_SIGNATURE = Pattern.compile("ID_REF|#OTU ?ID");

  /** What the first column is called where it lists variables. */
  private static final Pattern VARIABLES =
      Pattern.compile(
          "(?i)#? ?(gene|probe|probeset|transcript|feature|variable|protein|metabolite|otu|asv"
              + "|taxon|taxa|taxonomy|clade|lineage|pathway|peak|mirna|cpg|symbol|hugo|hgnc"
              + "|ensembl(.gene)?|entrez.gene|id_ref)s?[ _.]?(id|name|symbol)?");

  /** What columns are called where they are people, specimens or, with a barcode, cells. */
  private static final Pattern CASES =
      Pattern.compile(
          "(?i:(tcga|gtex)[-.].*|(gsm|[sed]r[rsx]|sam[nde]a?)\\d{4,}.*"
              + "|(gsm|[sed]rr|sample|patient|subject|participant|donor|cell)[ _.-]?\\d+)"
              + "|(.*[^A-Za-z])?[ACGT]{12,24}([-._].*)?");

  /** Accessions of genes, transcripts, probes, variants and taxa; lineages; amplicon sequences. */
  private static final Pattern ACCESSIONS =
      Pattern.compile(
          "ENS[A-Z]*[GTP]\\d{11}.*|[NX][MR]_\\d{6,}.*|\\d+(_[a-z])?_at|cg\\d{8}|ILMN_\\d+|rs\\d{4,}"
              + "|(?i:z?otu|asv)_?\\d+|(hsa|mmu)-(mi[rR]|let)-.*|([dkpcofgs]|D_\\d)__.*"
              + "|(Bacteria|Archaea)[;|].*|[ACGT]{50,}");

  /** The endings of most bacterial genera and families, perhaps before a species. */
  private static final Pattern TAXA =
      Pattern.compile(
          "[A-Z][a-z]*(bacter|bacterium|bacillus|coccus|monas|oides|ella|spira|vibrio|idium|philus"
              + "|myces|aceae|ales|cutes|detes|bacteria|dota)([ _].*)?");

  /** A few such names may be people's. */
  private static final int MIN_TAXON_COUNT = 3;

  /** What describes each gene beside its counts, as featureCounts, GCT and cBioPortal files do. */
  private static final Pattern ANNOTATIONS =
      Pattern.compile(
          "(?i)chr|chrom|chromosome|start|end|strand|length|description|taxonomy"
              + "|(gene[ _.]?)?(name|symbol|type|biotype)|(entrez[ _.]?)?gene[ _.]?id");

  /** The rows in which HTSeq and STAR count the reads that belong to no gene. */
  private static final Pattern UNASSIGNED =
      Pattern.compile(
          "__(no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)"
              + "|N_(unmapped|multimapping|noFeature|ambiguous)");

  private Transposition() {}

  /** Whether the table is to be transposed. */
  static boolean shouldTranspose(
      Orientation orientation,
      String source,
      Header header,
      List<Line> lines,
      List<Diagnostic> diagnostics) {
    if (orientation == Orientation.VARIABLES_IN_ROWS) {
      return true;
    }
    if (MutationMatrix.isMaf(header.names())) {
      if (orientation == Orientation.CHECKED) {
        throw new InputException(
            "%s is a MAF, with a row for each variant. Turn it into samples by genes with prepare, or read it as it is with %s.",
            source, Setting.NO_TRANSPOSE);
      }
      return false;
    }
    Optional<String> evidence =
        orientation == Orientation.VARIABLES_IN_COLUMNS
            ? Optional.empty()
            : findEvidence(header, lines);
    boolean isCertain = FORMAT_SIGNATURE.matcher(header.names().getFirst()).matches();
    if (evidence.isPresent() && orientation == Orientation.CHECKED && !isCertain) {
      throw new InputException(
          "%s looks transposed: %s. Pass %s if its rows are the variables, or"
              + " %s if its columns are.",
          source, evidence.get(), Setting.TRANSPOSE, Setting.NO_TRANSPOSE);
    }
    if (evidence.isPresent()) {
      diagnostics.add(
          Diagnostic.of(
              INPUT_INTERPRETED, "Took the rows for variables, since %s.", evidence.get()));
    }
    return evidence.isPresent();
  }

  /** The header's names as a column of row ids, and then a column for each record. */
  static List<Column> createColumns(
      String source,
      CellBuffer buffer,
      CellCodes codes,
      ColumnTyping typing,
      List<Diagnostic> diagnostics) {
    List<String> names =
        IntStream.range(0, buffer.rowCount())
            .mapToObj(row -> codes.decode(buffer.getCode(row, 0)))
            .toList();
    int[] cases = findCaseColumns(buffer, diagnostics);
    validateNames(source, names, cases.length);
    List<String> ids = Arrays.stream(cases).mapToObj(buffer.names()::get).toList();
    List<Column> columns = new ArrayList<>(List.of(LabelColumn.of(Header.ROW_IDS, ids)));
    long[] cells = new long[cases.length];
    List<MissingMarkers> missing = typing.resolveMissingMarkers(names);
    List<String> unassigned = new ArrayList<>();
    for (int row = 0; row < names.size(); row++) {
      if (UNASSIGNED.matcher(names.get(row)).matches()) {
        unassigned.add(names.get(row));
        continue;
      }
      for (int i = 0; i < cases.length; i++) {
        cells[i] = buffer.getCode(row, cases[i]);
      }
      columns.add(typing.createColumn(names.get(row), cells, cells.length, missing.get(row)));
    }
    if (!unassigned.isEmpty()) {
      diagnostics.add(
          Diagnostic.of(
              INPUT_INTERPRETED,
              "Skipped %s, the reads that belong to no gene.",
              Spelling.formatNames(unassigned)));
    }
    return columns;
  }

  /** The indexes of the columns that are people or specimens. */
  private static int[] findCaseColumns(CellBuffer buffer, List<Diagnostic> diagnostics) {
    List<String> annotations =
        buffer.names().stream().skip(1).filter(ANNOTATIONS.asMatchPredicate()).toList();
    if (!annotations.isEmpty()) {
      diagnostics.add(
          Diagnostic.of(
              INPUT_INTERPRETED,
              "Skipped %s, which describe the variables.",
              Spelling.formatNames(annotations)));
    }
    return IntStream.range(1, buffer.width())
        .filter(c -> isUsed(buffer, c) && !annotations.contains(buffer.names().get(c)))
        .toArray();
  }

  private static Optional<String> findEvidence(Header header, List<Line> lines) {
    List<String> names = header.names();
    if (names.size() < 4) {
      return Optional.empty();
    }
    if (VARIABLES.matcher(names.getFirst()).matches()) {
      return Optional.of("its first column is named '" + names.getFirst() + "'");
    }
    String lastRow = lines.getLast().cells().getFirst();
    if (ACCESSIONS.matcher(lastRow).matches()) {
      return Optional.of("its rows are named like genes, probes or taxa, as '" + lastRow + "' is");
    }
    List<String> rowNames =
        lines.stream()
            .filter(line -> line.number() > header.lastLine())
            .map(line -> line.getCell(0))
            .toList();
    // An organism that recurs is a variable's level.
    if (new HashSet<>(rowNames).size() == rowNames.size()) {
      List<String> taxa = rowNames.stream().filter(TAXA.asMatchPredicate()).toList();
      if (taxa.size() >= Math.max(MIN_TAXON_COUNT, rowNames.size() / 3)) {
        return Optional.of("its rows are named like taxa, as '" + taxa.getFirst() + "' is");
      }
    }
    List<String> cases = names.stream().skip(1).dropWhile(ANNOTATIONS.asMatchPredicate()).toList();
    return cases.size() >= 3 && cases.stream().allMatch(CASES.asMatchPredicate())
        ? Optional.of(
            "its columns are named like samples or cells, as '" + cases.getFirst() + "' is")
        : Optional.empty();
  }

  private static boolean isUsed(CellBuffer buffer, int column) {
    return !buffer.names().get(column).isEmpty()
        || IntStream.range(0, buffer.rowCount())
            .anyMatch(r -> buffer.getCode(r, column) != CellCodes.EMPTY);
  }

  private static void validateNames(String source, List<String> names, int cases) {
    if (cases == 0 || names.contains("")) {
      throw new InputException(
          "%s, data row %d: a transposed table needs a variable's name, and then its values.",
          source, Math.max(0, names.indexOf("")) + 1);
    }
    if (names.size() > TableReader.MAX_COLUMNS) {
      throw new InputException(
          "%s has %,d variables, and the limit is %,d. Keep those that you need.",
          source, names.size(), TableReader.MAX_COLUMNS);
    }
    Header.requireDistinct(source, names, "data row");
  }
}

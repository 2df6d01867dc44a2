package org.bdmrf.inference.preparation;

import static org.bdmrf.data.Diagnostic.Kind.INPUT_INTERPRETED;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;

/** Converts a file in Mutation Annotation Format, a row for each variant, to samples by genes. */
public final class MutationMatrix {
  private static final String GENE = "Hugo_Symbol";
  private static final String SAMPLE = "Tumor_Sample_Barcode";
  private static final String CLASSIFICATION = "Variant_Classification";

  /** The specification's classes that leave the protein unchanged, in lower case. */
  private static final Set<String> SILENT_CLASSES =
      Set.of(
          "silent",
          "intron",
          "igr",
          "rna",
          "lincrna",
          "3'utr",
          "5'utr",
          "3'flank",
          "5'flank",
          "targeted_region",
          "splice_region");

  /** What the specification calls a variant that lies in no gene. */
  private static final Set<String> NO_GENE = Set.of("", "Unknown");

  private MutationMatrix() {}

  public static boolean isMaf(List<String> columnNames) {
    return columnNames.contains(GENE) && columnNames.contains(SAMPLE);
  }

  /**
   * A column of sample ids, and a column for each gene that is 1 where the sample has a variant
   * that alters the protein. A sample with only silent variants has a row of zeros.
   */
  public static Table of(Table maf, Consumer<Diagnostic> diagnostics) {
    Column samples = maf.column(SAMPLE);
    Column genes = maf.column(GENE);
    Optional<Column> classes = maf.findColumn(CLASSIFICATION);
    Map<String, Integer> sampleIndexes = new LinkedHashMap<>();
    Map<String, BitSet> mutatedSamples = new TreeMap<>();
    int skippedCount = 0;
    for (int row = 0; row < maf.rowCount(); row++) {
      if (samples.isMissing(row)) {
        throw new InputException(
            "%s, data row %d has no %s. Give it one, or remove the row.",
            maf.source(), row + 1, SAMPLE);
      }
      int sample =
          sampleIndexes.computeIfAbsent(samples.formatCell(row), _ -> sampleIndexes.size());
      String gene = genes.formatCell(row);
      if (NO_GENE.contains(gene)
          || (classes.isPresent()
              && SILENT_CLASSES.contains(classes.get().formatCell(row).toLowerCase(Locale.ROOT)))) {
        skippedCount++;
      } else {
        mutatedSamples.computeIfAbsent(gene, _ -> new BitSet()).set(sample);
      }
    }
    List<Column> columns = new ArrayList<>();
    columns.add(LabelColumn.of(Table.ROW_IDS, List.copyOf(sampleIndexes.keySet())));
    mutatedSamples.forEach((gene, mutated) ->
        columns.add(
            NumberColumn.ofSparse(
                gene,
                sampleIndexes.size(),
                mutated.stream().toArray(),
                mutated.stream().mapToDouble(_ -> 1).toArray())));
    diagnostics.accept(
        Diagnostic.of(
            INPUT_INTERPRETED,
            "%s is a MAF: marked which of %d genes are mutated in each of %d samples, and skipped %d silent or noncoding variants.",
            maf.source(),
            mutatedSamples.size(),
            sampleIndexes.size(),
            skippedCount));
    return new Table(maf.source(), columns);
  }
}

package org.bdmrf.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.settings.FactorPolicy;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PointerCandidates;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.io.table.TableReader;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.model.Pointer;
import org.bdmrf.registry.Plugins;

/** Pointers from transcription factors in the breast-cancer table, judged on held-out patients. */
final class PointerPrediction implements Comparison {
  private static final Path DATA =
      Path.of(System.getProperty("brca", "../shared/data/brca/brca.csv"));
  private static final int FOLD_COUNT = 5;
  private static final int PLANTED_COUNT = 20;
  private static final List<String> REGULATORS =
      Stream.of(
              "EBF1 ERG FOXA1 GATA3 HMGA1 IKZF1 IRF4 JUN MYB MYC NFIB PPARG RARA RUNX1 STAT3 TP53"
                  .split(" ", -1))
          .map(gene -> "rna_" + gene)
          .toList();

  private final Learner learner = new Learner();

  @Override
  public String name() {
    return "pointer-prediction";
  }

  @Override
  public void run(BenchmarkReport report) {
    if (!Files.exists(DATA)) {
      report.out().println("  The table is not at " + DATA + ".");
      return;
    }
    Table table = new TableReader().read(DATA).table();
    List<String> genes =
        table.columns().stream()
            .map(Column::name)
            .filter(name -> name.startsWith("rna_") && !REGULATORS.contains(name))
            .toList();
    Dataset data = describe(table, genes);
    Set<EdgeConstraints.Pair> pairs = new HashSet<>();
    genes.forEach(a -> genes.forEach(b -> pairs.add(new EdgeConstraints.Pair(a, b))));
    FitSettings parentsOnly =
        FitSettings.DEFAULT
            .withFactors(FactorPolicy.NONE)
            .withConstraints(new EdgeConstraints(Set.of(), pairs));
    report
        .out()
        .println(
            "  | Fit | Pointers in each fold | Held-out gain, nats for each row and pointer |");
    compare(report, "Default", data, genes, FitSettings.DEFAULT);
    compare(report, "Parents only", data, genes, parentsOnly);
    List<Column> planted = plantGenes(data);
    List<Column> columns = new ArrayList<>(table.columns());
    columns.removeIf(column -> genes.contains(column.name()));
    columns.addAll(planted);
    List<String> names = planted.stream().map(Column::name).toList();
    compare(
        report, "Planted", describe(table.withColumns(columns), names), names, FitSettings.DEFAULT);
  }

  private static Dataset describe(Table table, List<String> genes) {
    return new TableSpec()
        .block("mutation", "mut_*")
        .block("regulator", REGULATORS.toArray(String[]::new))
        .block("gene", genes.toArray(String[]::new))
        .describe(table, Plugins.load())
        .dataset();
  }

  /**
   * A positive control: each gene follows one of two real regulators, on their normal scores. A
   * TP53 mutation changes the odds of the first from 4:1 to 1:4.
   */
  private static List<Column> plantGenes(Dataset data) {
    RandomGenerator random = new SplittableRandom(1);
    double[] mutated = data.values().get(data.graph().indexOf("mut_TP53"));
    List<Column> genes = new ArrayList<>();
    for (int gene = 0; gene < PLANTED_COUNT; gene++) {
      List<double[]> pair =
          random
              .ints(0, REGULATORS.size())
              .distinct()
              .limit(2)
              .mapToObj(i -> data.values().get(data.graph().indexOf(REGULATORS.get(i))))
              .toList();
      double[] values = new double[data.rows()];
      for (int row = 0; row < values.length; row++) {
        int target = (random.nextDouble() < 0.8) == (mutated[row] == 0) ? 0 : 1;
        values[row] = pair.get(target)[row] + 0.5 * random.nextGaussian();
      }
      genes.add(new NumberColumn("planted_" + gene, values));
    }
    return genes;
  }

  /** The gain is that of the children with a pointer, over the additive fit of the same rows. */
  private void compare(
      BenchmarkReport report,
      String label,
      Dataset data,
      List<String> genes,
      FitSettings settings) {
    PointerCandidates candidates = PointerCandidates.NONE.with(genes, REGULATORS);
    List<Integer> counts = new ArrayList<>();
    double gain = 0;
    int cellCount = 0;
    for (int fold = 0; fold < FOLD_COUNT; fold++) {
      Dataset training = selectRows(data, fold, false);
      Dataset heldOut = selectRows(data, fold, true);
      Model model = learner.fit(training, candidates, settings).model();
      Model additive = model.pointers().isEmpty() ? model : learner.fit(training, settings).model();
      counts.add(model.pointers().size());
      for (Pointer pointer : model.pointers()) {
        gain += score(model, heldOut, pointer.child()) - score(additive, heldOut, pointer.child());
        cellCount += heldOut.rows();
      }
    }
    report
        .out()
        .printf(
            Locale.ROOT, "  | %s | %s | %.3f |%n", label, counts, gain / Math.max(1, cellCount));
  }

  private static double score(Model model, Dataset rows, String variable) {
    return Arrays.stream(Predictor.of(model, rows).predict(variable).logLikelihoods()).sum();
  }

  private static Dataset selectRows(Dataset data, int fold, boolean isHeldOut) {
    return data.select(
        IntStream.range(0, data.rows())
            .filter(row -> (row % FOLD_COUNT == fold) == isHeldOut)
            .toArray());
  }
}

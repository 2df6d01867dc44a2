package org.bdmrf.io.mixed;

import java.util.List;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.Csv;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.result.Accuracy;
import org.bdmrf.mixedmarkov.result.LogPartition;
import org.bdmrf.mixedmarkov.result.Marginals;
import org.bdmrf.mixedmarkov.result.Mode;
import org.bdmrf.sampling.ChainSummary;

/**
 * The answers to queries as CSV. Sampled ones have more columns, which say how precise they are.
 */
public final class AnswerTables {
  private static final List<String> MARGINAL_COLUMNS =
      List.of("variable", "state", "probability", "standard_error", "r_hat", "effective_size");

  private AnswerTables() {}

  public static Content marginals(Marginals marginals) {
    int columnCount =
        switch (marginals.accuracy()) {
          case Accuracy.Exact _, Accuracy.BeliefPropagation _ -> 3;
          case Accuracy.ImportanceSampling _, Accuracy.MarkovChains _ -> MARGINAL_COLUMNS.size();
        };
    return Csv.of(
        MARGINAL_COLUMNS.subList(0, columnCount),
        csv -> {
          for (int variable = 0; variable < marginals.probabilities().length; variable++) {
            writeRows(marginals, variable, csv);
          }
        });
  }

  public static Content map(Mode mode) {
    MixedMarkovModel model = mode.model();
    return Csv.of(
        List.of("variable", "state"),
        csv -> {
          for (int variable : mode.variables()) {
            csv.text(model.name(variable))
                .text(model.stateName(variable, mode.states()[variable]))
                .endRow();
          }
        });
  }

  public static Content partition(LogPartition partition) {
    double upperBound =
        Double.isFinite(partition.upperBound()) ? partition.upperBound() : Double.NaN;
    return partition.isExact()
        ? Csv.of(List.of("log_partition"), csv -> csv.number(partition.value()).endRow())
        : Csv.of(
            List.of("log_partition", "standard_error", "upper_bound"),
            csv ->
                csv.number(partition.value())
                    .numberOrEmpty(partition.standardError())
                    .numberOrEmpty(upperBound)
                    .endRow());
  }

  private static void writeRows(Marginals marginals, int variable, Csv csv) {
    MixedMarkovModel model = marginals.model();
    for (int state = 0; state < model.size(variable); state++) {
      csv.text(model.name(variable)).text(model.stateName(variable, state));
      csv.number(marginals.probabilities()[variable][state]);
      if (marginals.accuracy() instanceof Accuracy.ImportanceSampling sample) {
        csv.number(sample.standardErrors()[variable][state]).text("");
        csv.number(Math.rint(sample.effectiveSize()));
      } else if (marginals.accuracy() instanceof Accuracy.MarkovChains chains) {
        ChainSummary summary = chains.summaries()[variable][state];
        csv.number(summary.standardError()).number(summary.rHat());
        csv.number(Math.rint(summary.effectiveSize()));
      }
      csv.endRow();
    }
  }
}

package org.bdmrf.io.result;

import java.util.List;
import org.bdmrf.inference.query.Marginal;
import org.bdmrf.inference.query.PosteriorMarginals;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.Csv;

/** A query's answer as CSV: a row for each state, and one for each numeric variable's moments. */
public final class MarginalTable {
  private MarginalTable() {}

  public static Content of(PosteriorMarginals marginals) {
    return Csv.of(
        List.of("variable", "state", "probability", "standard_error", "mean", "standard_deviation"),
        csv -> marginals.variables().forEach(marginal -> writeRows(marginal, csv)));
  }

  private static void writeRows(Marginal marginal, Csv csv) {
    for (Marginal.StateProbability state : marginal.states()) {
      csv.text(marginal.variable()).text(state.state());
      csv.number(state.probability()).number(state.standardError()).text("").text("").endRow();
    }
    if (!Double.isNaN(marginal.mean())) {
      csv.text(marginal.variable()).text("").text("").number(marginal.standardError());
      csv.number(marginal.mean()).number(marginal.standardDeviation()).endRow();
    }
  }
}

package org.bdmrf.mixedmarkov.learning;

import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.Table;
import org.bdmrf.mixedmarkov.learning.ExpectationMaximization.TableEstimate;
import org.bdmrf.mixedmarkov.learning.Observations.RowPattern;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.task.Engine;

/**
 * Estimates a structure's tables by maximum likelihood. A variable without a column, or an empty
 * cell, is summed over. The structure's zeros and functions stay, and its other weights are the
 * first of several starting points.
 */
public record TableLearner(Engine engine, long seed) {
  private static final int START_COUNT = 6;

  /**
   * Hidden states can often be permuted at equal likelihood, so a tie goes to the structure's own
   * start.
   */
  private static final double MIN_SCORE_GAIN = 0.5;

  public LearnedTables fit(Table data, MixedMarkovModel structure) {
    List<RowPattern> patterns = Observations.findPatterns(data, structure);
    Likelihood likelihood = new Likelihood(structure, patterns, data.source());
    List<ExpectationMaximization> runs =
        IntStream.range(0, likelihood.hasHiddenValues() ? START_COUNT : 1)
            .mapToObj(start -> new ExpectationMaximization(seed, start))
            .toList();
    TableEstimate best =
        engine.map("Learning", likelihood, runs).stream()
            .reduce(
                (first, other) -> other.score() > first.score() + MIN_SCORE_GAIN ? other : first)
            .orElseThrow();
    return new LearnedTables(
        likelihood.parameters.toModel(best.theta()),
        likelihood.rowCount(),
        best.logLikelihood(),
        best.converged(),
        IntStream.range(0, structure.variables().size())
            .filter(v -> patterns.stream().allMatch(row -> row.states()[v] == Posterior.FREE))
            .mapToObj(structure::name)
            .toList(),
        data.columns().stream().map(Column::name).filter(name -> !structure.has(name)).toList());
  }
}

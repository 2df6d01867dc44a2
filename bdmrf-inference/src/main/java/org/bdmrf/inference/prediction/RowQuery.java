package org.bdmrf.inference.prediction;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.factors.FactorScores;
import org.bdmrf.inference.sampling.BlockGibbsSampler;
import org.bdmrf.inference.sampling.FixedValues;
import org.bdmrf.inference.sampling.PosteriorPlanner;
import org.bdmrf.inference.sampling.WeightedSampler;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;
import org.bdmrf.task.Task;

/**
 * A query that is answered for single rows, from draws of their missing variables given their
 * observed cells.
 *
 * @param <T> the answer for one row
 */
abstract class RowQuery<T> implements Serializable {
  /** The Monte Carlo error then adds about 1% to an imputation's root mean square error. */
  static final int DRAW_COUNT = 200;

  private static final int ROWS_PER_TASK = 128;

  final Factorization model;
  private final PredictionData data;

  RowQuery(PredictionData data) {
    this.data = data;
    model = data.model();
  }

  /** The variables of which a row must lack one to need draws. */
  abstract BitSet getRelevantVariables();

  abstract boolean needsDraws(FixedValues evidence);

  abstract T computeAnswer(FixedValues evidence, WeightedSampler sampler, RandomGenerator random);

  /** By index in the whole table, the answers for the rows that need draws. */
  final Map<Integer, T> run(String stage, int fromRow, int toRow, Engine engine) {
    BitSet relevant = getRelevantVariables();
    int[] rows =
        IntStream.range(fromRow, toRow)
            .filter(row -> relevant.stream().anyMatch(v -> Double.isNaN(data.values(v)[row])))
            .toArray();
    List<Task<RowQuery<T>, Map<Integer, T>>> tasks = new ArrayList<>();
    for (int from = 0; from < rows.length; from += ROWS_PER_TASK) {
      int[] batch = Arrays.copyOfRange(rows, from, Math.min(rows.length, from + ROWS_PER_TASK));
      tasks.add(query -> query.answerRows(batch));
    }
    Map<Integer, T> answers = new HashMap<>();
    engine.run(stage, this, tasks, answers::putAll);
    return answers;
  }

  private Map<Integer, T> answerRows(int[] rows) {
    PosteriorPlanner planner = new PosteriorPlanner(model, new BlockGibbsSampler());
    Map<Integer, T> answers = new HashMap<>();
    for (int row : rows) {
      double[] cells = readRow(row);
      FixedValues evidence = FixedValues.of(model, cells);
      if (needsDraws(evidence)) {
        // Seeded by the cells, so that equal rows agree and different rows have independent errors.
        RandomGenerator random = Seeds.stream(Seeds.DEFAULT, Arrays.hashCode(cells));
        answers.put(
            row, computeAnswer(evidence, planner.plan(evidence, DRAW_COUNT, random), random));
      }
    }
    return answers;
  }

  /** A hidden factor's score counts as observed where most of its indicators are. */
  private double[] readRow(int row) {
    double[] cells = new double[model.size()];
    Arrays.setAll(cells, variable -> data.values(variable)[row]);
    BlockGraph graph = model.graph();
    for (FactorScores step : FactorScores.findAll(model.model())) {
      long missingCount =
          step.indicators().stream()
              .filter(name -> Double.isNaN(cells[graph.indexOf(name)]))
              .count();
      if (2 * missingCount > step.indicators().size()) {
        step.factors().forEach(name -> cells[graph.indexOf(name)] = Double.NaN);
      }
    }
    return cells;
  }
}

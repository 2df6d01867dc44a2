package org.bdmrf.inference.prediction;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;

/** How well each variable is predicted, over its observed cells. Covariates are not scored. */
public record Scores(List<VariableScore> variables) {
  /**
   * One variable's scores. Those that do not apply to it are NaN.
   *
   * @param predictability R² in the user's units or in the indexes of three or more ordered levels;
   *     for other levels, (accuracy - m) / (1 - m), where m is the modal level's relative
   *     frequency. For an angle, R² on the unit circle; for a censored time, 2 C - 1 for Harrell's
   *     C
   * @param logPseudoLikelihood the sum over cells of the recorded value's log probability or
   *     density, times the row's weight
   */
  public record VariableScore(
      String variable,
      int cells,
      double predictability,
      double rootMeanSquareError,
      double accuracy,
      double logPseudoLikelihood) {}

  public Scores {
    variables = List.copyOf(variables);
  }

  public static Scores of(Predictor predictor, Engine engine) {
    List<ScoreSums> sums = sum(predictor, true, engine);
    List<VariableScore> scores = new ArrayList<>();
    for (int variable = 0; variable < sums.size(); variable++) {
      if (!predictor.model().graph().isCovariate(variable)) {
        scores.add(requireFinite(sums.get(variable).score()));
      }
    }
    return new Scores(scores);
  }

  /** Predictability alone, which is quicker, for each variable in the graph's order. */
  public static double[] predictability(Predictor predictor, Engine engine) {
    return sum(predictor, false, engine).stream()
        .mapToDouble(sums -> sums.score().predictability())
        .toArray();
  }

  /** A row for each variable. */
  public Table table() {
    return new Table(
        "The scores",
        List.of(
            LabelColumn.of("name", variables.stream().map(VariableScore::variable).toList()),
            createColumn("cells", VariableScore::cells),
            createColumn("predictability", VariableScore::predictability),
            createColumn("rmse", VariableScore::rootMeanSquareError),
            createColumn("accuracy", VariableScore::accuracy),
            createColumn("log_pseudo_likelihood", VariableScore::logPseudoLikelihood)));
  }

  /** The sum over all variables. */
  public double logPseudoLikelihood() {
    return variables.stream().mapToDouble(VariableScore::logPseudoLikelihood).sum();
  }

  private static VariableScore requireFinite(VariableScore score) {
    if (Double.isInfinite(score.predictability())
        || Double.isInfinite(score.rootMeanSquareError())
        || Double.isInfinite(score.logPseudoLikelihood())) {
      throw new InputException(
          "The errors in predicting '%s' are too large to add up. Check that its cells are in the units that the model knows, or weaken the model's weights.",
          score.variable());
    }
    return score;
  }

  private NumberColumn createColumn(String name, ToDoubleFunction<VariableScore> cell) {
    return new NumberColumn(name, variables.stream().mapToDouble(cell).toArray());
  }

  static List<ScoreSums> sum(Predictor predictor, boolean withLikelihood, Engine engine) {
    List<ScoreSums> totals =
        predictor.model().graph().variables().stream().map(ScoreSums::new).toList();
    List<Task<Predictor, List<ScoreSums>>> tasks = new ArrayList<>();
    for (Predictor.Slice slice : predictor.slices()) {
      tasks.add(shared -> sumSlice(shared.slice(slice), withLikelihood));
    }
    engine.run("Scoring", predictor, tasks, sums -> ScoreSums.addAll(sums, totals));
    return totals;
  }

  private static List<ScoreSums> sumSlice(Predictor predictor, boolean withLikelihood) {
    BlockGraph graph = predictor.model().graph();
    return IntStream.range(0, graph.size())
        .mapToObj(variable ->
            graph.isCovariate(variable)
                ? new ScoreSums(graph.variable(variable))
                : ScoreSums.of(predictor.predict(variable), withLikelihood))
        .toList();
  }
}

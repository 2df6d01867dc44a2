package org.bdmrf.mixedmarkov.learning;

import java.io.Serializable;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.InputException;
import org.bdmrf.mixedmarkov.exact.ExactInference;
import org.bdmrf.mixedmarkov.field.Field;
import org.bdmrf.mixedmarkov.field.PlannedField;
import org.bdmrf.mixedmarkov.learning.Observations.RowPattern;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.numerics.Vectors;

/** The likelihood of some rows, with their missing values marginalized exactly. */
final class Likelihood implements Serializable {
  final Parameters parameters;
  private final HiddenStateTree priorTree;
  private final List<IncompleteRow> incompleteRows = new ArrayList<>();

  /** Complete rows need no tree: these counts and one constant are sufficient statistics. */
  private final double[] completeCounts;

  private double completeFixedLogWeight;
  private int rowCount;

  private record IncompleteRow(HiddenStateTree completions, int count) implements Serializable {}

  Likelihood(MixedMarkovModel structure, List<RowPattern> patterns, String source) {
    parameters = new Parameters(structure);
    completeCounts = new double[parameters.size()];
    PlannedField priorPlan = planField(structure.prior());
    priorTree = new HiddenStateTree(priorPlan.field(), priorPlan.plan(), parameters);
    Map<IntBuffer, PlannedField> plans = new HashMap<>();
    long bytes = 0;
    for (RowPattern pattern : patterns) {
      Posterior row = new Posterior(structure, pattern.states());
      PlannedField planned = plans.computeIfAbsent(createPlanKey(row), _ -> planField(row));
      bytes +=
          addPattern(
              new HiddenStateTree(Field.of(row, planned.encoding()), planned.plan(), parameters),
              pattern,
              source);
      if (bytes > ExactInference.getMemoryLimit()) {
        throw new InputException(
            "The hidden variables of %s need over %,d MiB by row %d. Use fewer rows.",
            source, ExactInference.getMemoryLimit() >> 20, pattern.firstRow());
      }
    }
  }

  int rowCount() {
    return rowCount;
  }

  boolean hasHiddenValues() {
    return !incompleteRows.isEmpty();
  }

  /**
   * The E step: fills in the expected number of uses of each parameter, given the rows.
   *
   * @return the sum over rows of the log of their completions' total weight
   */
  double computeExpectedCounts(double[] theta, double[] counts) {
    System.arraycopy(completeCounts, 0, counts, 0, counts.length);
    double sum = completeFixedLogWeight + Vectors.dot(completeCounts, theta);
    for (IncompleteRow row : incompleteRows) {
      sum += row.count * row.completions.addExpectedCounts(theta, row.count, counts);
    }
    return sum;
  }

  /** Subtracts the counts that the model itself expects, and returns rows times log Z. */
  double subtractModelCounts(double[] theta, double[] counts) {
    return rowCount * priorTree.addExpectedCounts(theta, -rowCount, counts);
  }

  /** Adds a row pattern, and returns the bytes that it retains. */
  private long addPattern(HiddenStateTree completions, RowPattern pattern, String source) {
    boolean complete = Arrays.stream(pattern.states()).noneMatch(state -> state == Posterior.FREE);
    double[] zeros = new double[completeCounts.length];
    double fixedLogWeight =
        completions.addExpectedCounts(zeros, complete ? pattern.count() : 0, completeCounts);
    if (fixedLogWeight == Double.NEGATIVE_INFINITY) {
      throw new InputException(
          "%s, row %d: %s",
          source,
          pattern.firstRow(),
          new Posterior(parameters.structure, pattern.states())
              .createImpossibleEvidenceError()
              .message());
    }
    rowCount += pattern.count();
    if (complete) {
      completeFixedLogWeight += pattern.count() * fixedLogWeight;
      return 0;
    }
    incompleteRows.add(new IncompleteRow(completions, pattern.count()));
    return completions.estimateByteCount();
  }

  /** Rows share a plan if they hide the same variables and their pointers agree. */
  private static IntBuffer createPlanKey(Posterior row) {
    MixedMarkovModel model = row.model();
    int[] key = new int[model.variables().size()];
    Arrays.setAll(key, v -> model.isAddress(v) || row.isFree(v) ? row.state(v) : 0);
    return IntBuffer.wrap(key);
  }

  private static PlannedField planField(Posterior posterior) {
    return PlannedField.of(posterior, ExactInference.getMemoryLimit() / 4)
        .orElseThrow(() ->
            new InputException(
                "Learning needs exact inference, and this structure is too densely linked for"
                    + " that. Remove factors, or give the pointers fewer targets."));
  }
}

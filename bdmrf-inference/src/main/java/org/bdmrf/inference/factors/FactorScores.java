package org.bdmrf.inference.factors;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Table;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.DataStep;
import org.bdmrf.model.Model;

/**
 * The factor model by which a latent block's variables are inferred from observed ones.
 *
 * @param factors the latent variables
 * @param indicators the observed variables, whose statistics are standardized by {@code means} and
 *     {@code scales}
 * @param loadings by indicator and dimension; there is one dimension for each factor and each
 *     observed hub
 * @param combinations by factor, its weights on the dimensions
 */
public record FactorScores(
    List<String> factors,
    List<String> indicators,
    double[] means,
    double[] scales,
    double[][] loadings,
    double[] uniqueVariances,
    double[][] combinations)
    implements DataStep {
  public FactorScores {
    factors = List.copyOf(factors);
    indicators = List.copyOf(indicators);
    int count = indicators.size();
    int dimension = combinations.length == 0 ? 0 : combinations[0].length;
    boolean valid =
        count > 0
            && dimension > 0
            && means.length == count
            && arePositive(scales, count)
            && arePositive(uniqueVariances, count)
            && hasShape(loadings, count, dimension)
            && hasShape(combinations, factors.size(), dimension);
    if (!valid) {
      throw new InputException(
          "Each of the %d indicators needs a mean, a positive scale, a positive unique variance and"
              + " %d loadings, and each of the %d factors a combination of that length.",
          count, dimension, factors.size());
    }
  }

  /** A model's steps of this type. */
  public static List<FactorScores> findAll(Model model) {
    return model.steps().stream()
        .filter(FactorScores.class::isInstance)
        .map(FactorScores.class::cast)
        .toList();
  }

  /** The names of a model's variables that no table records. */
  public static Set<String> findLatentNames(Model model) {
    return findAll(model).stream()
        .flatMap(step -> step.factors.stream())
        .collect(Collectors.toUnmodifiableSet());
  }

  /** Adds no column, since each prediction needs scores without its own cell. */
  @Override
  public Table replay(Table table, BlockGraph graph, Consumer<Diagnostic> diagnostics) {
    return table;
  }

  private static boolean arePositive(double[] values, int length) {
    return values.length == length && Arrays.stream(values).allMatch(value -> value > 0);
  }

  private static boolean hasShape(double[][] matrix, int rowCount, int columnCount) {
    return matrix.length == rowCount
        && Arrays.stream(matrix).allMatch(row -> row.length == columnCount);
  }
}

package org.bdmrf.families.finite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.bdmrf.data.InputException;
import org.bdmrf.families.provider.SuggestionPriority;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.Moments;
import org.bdmrf.family.Suggestion;
import org.bdmrf.family.Support;
import org.bdmrf.family.Tails;
import org.bdmrf.family.Transform;

/** Unordered levels with an indicator each, so that none is singled out as the reference. */
public record Categorical(List<String> levels) implements Family {
  private static final String NAME = "categorical";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public FamilyOptions options() {
    return FamilyOptions.NONE.with(LevelsProvider.LEVELS, levels);
  }

  @Override
  public int dimension() {
    return levels.size();
  }

  @Override
  public Support support() {
    return new Support.Counts(dimension() - 1);
  }

  @Override
  public double statistic(double value, int component) {
    return value == component ? 1 : 0;
  }

  @Override
  public double logBaseMeasure(double value) {
    return 0;
  }

  @Override
  public Tails tails() {
    return Tails.bounded(0, 1);
  }

  @Override
  public void evaluate(Moments batch) {
    Softmax.evaluate(batch, dimension());
  }

  /** E[u v] - E[u] E[v], where u and v are read as functions of the level. */
  @Override
  public void covariance(Moments batch, double[] u, double[] v, double[] result) {
    double[] meanOfU = new double[batch.rows()];
    for (int level = 0; level < dimension(); level++) {
      double[] probability = batch.mean(level);
      double weight = u[level];
      for (int row = 0; row < meanOfU.length; row++) {
        meanOfU[row] += weight * probability[row];
      }
    }
    Arrays.fill(result, 0, meanOfU.length, 0);
    for (int level = 0; level < dimension(); level++) {
      double[] probability = batch.mean(level);
      double levelU = u[level];
      double levelV = v[level];
      for (int row = 0; row < meanOfU.length; row++) {
        result[row] += probability[row] * (levelU - meanOfU[row]) * levelV;
      }
    }
  }

  /** Adding a constant to every eta changes nothing; these sum to 0. */
  @Override
  public double[] naturalParameter(double[] mean) {
    double[] eta = new double[dimension()];
    double sum = 0;
    for (int level = 0; level < eta.length; level++) {
      eta[level] = Math.log(Math.max(mean[level], LevelsProvider.MIN_PROPORTION));
      sum += eta[level];
    }
    for (int level = 0; level < eta.length; level++) {
      eta[level] -= sum / eta.length;
    }
    return eta;
  }

  @Override
  public double sample(double[] eta, RandomGenerator random) {
    double[] cumulative = new double[dimension()];
    double largest = eta[0];
    for (int level = 1; level < cumulative.length; level++) {
      largest = Math.max(largest, eta[level]);
    }
    double total = 0;
    for (int level = 0; level < cumulative.length; level++) {
      total += Math.exp(eta[level] - largest);
      cumulative[level] = total;
    }
    double target = random.nextDouble() * total;
    int level = 0;
    while (level < cumulative.length - 1 && cumulative[level] <= target) {
      level++;
    }
    return level;
  }

  public static final class Provider extends LevelsProvider {
    private static final int MAX_NUMBERED_LEVELS = 10_000;

    public Provider() {
      super(NAME, "Unordered levels, with an indicator each");
    }

    @Override
    public Family create(FamilyOptions options) {
      return new Categorical(
          isLevelCount(options)
              ? createNumberedLevels(parseLevelCount(options))
              : getGivenLevels(options));
    }

    @Override
    public Family estimate(ColumnProfile column, FamilyOptions given) {
      if (given.has(LEVELS) && !isLevelCount(given)) {
        return create(given);
      }
      List<String> levels = findObservedLevels(column);
      if (isLevelCount(given) && parseLevelCount(given) != levels.size()) {
        throw new InputException(
            "Column '%s' has %d levels, but the option 'levels' says %d. Correct the cells, or"
                + " leave the option out.",
            column.column().name(), levels.size(), parseLevelCount(given));
      }
      return new Categorical(List.copyOf(requireTwoLevels(levels, createNumberedLevels(2))));
    }

    @Override
    public Optional<Suggestion> suggest(ColumnProfile column) {
      if (column.isNumeric() || column.getFrequencies().values().length < 3) {
        return Optional.empty();
      }
      Family family = estimate(column, FamilyOptions.NONE);
      String reason = "text with three or more levels";
      return Optional.of(new Suggestion(SuggestionPriority.TEXT, family, Transform.NONE, reason));
    }

    private static boolean isLevelCount(FamilyOptions options) {
      return options.values().get(LEVELS) instanceof Number;
    }

    private int parseLevelCount(FamilyOptions options) {
      double count = number(options, LEVELS);
      if (count < 2 || count > MAX_NUMBERED_LEVELS || count != Math.rint(count)) {
        throw createOptionError(
            options, LEVELS, "a list of names, or a count from 2 to " + MAX_NUMBERED_LEVELS);
      }
      return (int) count;
    }

    private static List<String> createNumberedLevels(int count) {
      List<String> names = new ArrayList<>();
      for (int level = 1; level <= count; level++) {
        names.add(Integer.toString(level));
      }
      return List.copyOf(names);
    }
  }
}

package org.bdmrf.families.finite;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.bdmrf.families.tabulated.EnumeratedFamily;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.ReshapableFamily;
import org.bdmrf.family.ReweightableFamily;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.family.Support;

/**
 * A few ascending values, each with a score as its statistic and a weight as its base measure. At
 * eta = 0 the values occur in proportion to their weights, and eta tilts them up or down. Where
 * they are named levels, the values are the levels' indexes.
 */
public final class Ordinal extends EnumeratedFamily
    implements ReshapableFamily, ReweightableFamily {
  static final String NAME = "ordinal";
  static final String VALUES = "values";
  static final String SCORES = "scores";
  static final String WEIGHTS = "weights";

  /** What a fit may still estimate, since the user did not give it. */
  enum Free {
    NOTHING,
    WEIGHTS,
    WEIGHTS_AND_SCORES
  }

  private final List<String> levels;
  private final Free free;

  Ordinal(
      List<String> levels, Support.Grades grades, double[] scores, double[] weights, Free free) {
    super(grades, scores, weights);
    this.free = free;
    this.levels = levels;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public FamilyOptions options() {
    FamilyOptions options =
        FamilyOptions.NONE.with(SCORES, toList(scores)).with(WEIGHTS, toList(weights));
    return levels.isEmpty()
        ? options.with(VALUES, toList(grades.values()))
        : options.with(LevelsProvider.LEVELS, levels);
  }

  @Override
  public List<String> levels() {
    return levels;
  }

  @Override
  public Support support() {
    return levels.isEmpty() ? grades : new Support.Counts(levels.size() - 1);
  }

  @Override
  public boolean isReshapable() {
    return free != Free.NOTHING && scores.length > 2;
  }

  @Override
  public Ordinal reshape(double[] values, double[] index, double[] rowWeights) {
    return with(new BinnedContingencyTable(grades, values, index, rowWeights).fit(scores));
  }

  /** Named levels are spaced by their indexes, as their numeric codes would be. */
  @Override
  public Optional<ScalarFamily> rescore(double[] values, double[] index, double[] rowWeights) {
    if (free != Free.WEIGHTS_AND_SCORES) {
      return Optional.empty();
    }
    BinnedContingencyTable table = new BinnedContingencyTable(grades, values, index, rowWeights);
    return OrdinalScores.findBetterScores(table, scores, grades.values()).map(this::with);
  }

  private Ordinal with(BinnedContingencyTable.Fit fit) {
    return new Ordinal(levels, grades, fit.scores(), fit.weights(), free);
  }

  @Override
  public boolean isReweightable() {
    return isReshapable();
  }

  @Override
  public Ordinal reweight(double[] logFactors) {
    return new Ordinal(levels, grades, scores, scaleWeights(logFactors), free);
  }

  private static List<Double> toList(double[] numbers) {
    return Arrays.stream(numbers).boxed().toList();
  }
}

package org.bdmrf.families.finite;

import static org.bdmrf.families.finite.Ordinal.NAME;
import static org.bdmrf.families.finite.Ordinal.SCORES;
import static org.bdmrf.families.finite.Ordinal.VALUES;
import static org.bdmrf.families.finite.Ordinal.WEIGHTS;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.families.column.ColumnDistribution;
import org.bdmrf.families.column.Discretization;
import org.bdmrf.families.column.NormalScoring;
import org.bdmrf.families.provider.SuggestionPriority;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.Suggestion;
import org.bdmrf.family.Support;
import org.bdmrf.family.Transform;

/** Builds ordinals, and offers them for ordered labels and for numbers with a heavy tie. */
public final class OrdinalProvider extends LevelsProvider {
  /** The count of a declared value that never occurs, so that it stays possible. */
  private static final double UNSEEN_COUNT = 0.5;

  /** The least or greatest value is a floor or ceiling if it fills more than both of these. */
  private static final double END_FRACTION = 0.2;

  private static final int FEW_CELLS = 5;

  /** With more values than a rating scale, a smaller tie does no harm, and Gaussians are faster. */
  private static final int MAX_POINTS = 5;

  private static final double LONG_SCALE_END_FRACTION = 1.0 / 3;

  public OrdinalProvider() {
    super(
        NAME, "A few ordered values or levels, with a score each", VALUES, LEVELS, SCORES, WEIGHTS);
  }

  @Override
  public Family create(FamilyOptions options) {
    Support.Grades grades = getGivenGrades(options);
    double[] equal = new double[grades.values().length];
    Arrays.fill(equal, 1);
    return createOrdinal(grades, equal, options);
  }

  @Override
  public Family estimate(ColumnProfile column, FamilyOptions given) {
    if (given.has(LEVELS)) {
      return ofLevels(column, given);
    }
    if (!column.isNumeric()) {
      if (!isOrdered(column)) {
        throw createUnorderedError(column);
      }
      return ofLevels(column, given.with(LEVELS, findObservedLevels(column)));
    }
    Support.Grades grades =
        given.has(VALUES) ? getGivenGrades(given) : Discretization.grades(column);
    double[] counts = Discretization.counts(grades, column.getFrequencies());
    for (int grade = 0; grade < counts.length; grade++) {
      counts[grade] = counts[grade] > 0 ? counts[grade] : UNSEEN_COUNT;
    }
    return createOrdinal(grades, counts, given);
  }

  @Override
  public Optional<Suggestion> suggest(ColumnProfile column) {
    int distinct = column.getFrequencies().values().length;
    if (distinct < 2) {
      return Optional.empty();
    }
    if (!column.isNumeric()) {
      return isOrdered(column)
          ? Optional.of(
              new Suggestion(
                  SuggestionPriority.RATING_SCALE,
                  estimate(column, FamilyOptions.NONE),
                  Transform.NONE,
                  "ordered labels"))
          : Optional.empty();
    }
    return (distinct == 2 ? Optional.of("two values") : findHeavyTie(column.getFrequencies()))
        .map(reason ->
            new Suggestion(
                SuggestionPriority.HEAVY_TIE,
                estimate(column, FamilyOptions.NONE),
                Transform.NONE,
                reason));
  }

  /**
   * A Gaussian's mean is linear in its neighbors, but a floor or ceiling bends the true mean.
   * Variables that share a neighbor then share that misfit, and would be falsely linked.
   */
  private static Optional<String> findHeavyTie(FrequencyTable frequencies) {
    ColumnDistribution shape = new ColumnDistribution(frequencies);
    if (3 * shape.modeCount() > 2 * shape.size()) {
      return Optional.of("mostly ".concat(NumberColumn.format(frequencies.values()[shape.mode()])));
    }
    int last = frequencies.values().length - 1;
    int end = frequencies.counts()[0] >= frequencies.counts()[last] ? 0 : last;
    double fraction = last < MAX_POINTS ? END_FRACTION : LONG_SCALE_END_FRACTION;
    if (frequencies.counts()[end] <= Math.max(FEW_CELLS, fraction * shape.size())) {
      return Optional.empty();
    }
    String limit = end == 0 ? "floor at " : "ceiling at ";
    return Optional.of(limit.concat(NumberColumn.format(frequencies.values()[end])));
  }

  private Family ofLevels(ColumnProfile column, FamilyOptions options) {
    List<String> levels = getGivenLevels(options);
    List<String> observed = findObservedLevels(column);
    double[] counts = new double[levels.size()];
    Arrays.fill(counts, UNSEEN_COUNT);
    for (int level = 0; level < counts.length; level++) {
      for (int i = 0; i < observed.size(); i++) {
        if (observed.get(i).equalsIgnoreCase(levels.get(level))) {
          counts[level] = column.getFrequencies().counts()[i];
        }
      }
    }
    return createOrdinal(getGivenGrades(options), counts, options);
  }

  private Support.Grades getGivenGrades(FamilyOptions options) {
    if (!options.has(LEVELS)) {
      return new Support.Grades(readAscending(options, VALUES));
    }
    if (options.has(VALUES)) {
      throw new InputException("The family ordinal takes 'values' or 'levels', but not both.");
    }
    double[] indexes = new double[getGivenLevels(options).size()];
    Arrays.setAll(indexes, level -> level);
    return new Support.Grades(indexes);
  }

  private static InputException createUnorderedError(ColumnProfile column) {
    return new InputException(
        "Column '%s' holds labels of no known order. Give it, as in ordinal:levels=low,mid,high.",
        column.column().name());
  }

  /** Takes the weights and scores from the options, or else from the counts. */
  private Family createOrdinal(Support.Grades grades, double[] counts, FamilyOptions options) {
    double[] weights = options.has(WEIGHTS) ? numbers(options, WEIGHTS) : Proportions.of(counts);
    for (double weight : weights) {
      if (weight <= 0 || weights.length != counts.length) {
        throw createOptionError(options, WEIGHTS, "a number above 0 for each value");
      }
    }
    double[] scores =
        options.has(SCORES)
            ? readAscending(options, SCORES)
            : NormalScoring.ofFractions(Proportions.of(weights));
    if (scores.length != counts.length) {
      throw createOptionError(options, SCORES, "a number for each value");
    }
    return new Ordinal(
        options.has(LEVELS) ? getGivenLevels(options) : List.of(),
        grades,
        scores,
        weights,
        options.has(WEIGHTS)
            ? Ordinal.Free.NOTHING
            : options.has(SCORES) ? Ordinal.Free.WEIGHTS : Ordinal.Free.WEIGHTS_AND_SCORES);
  }
}

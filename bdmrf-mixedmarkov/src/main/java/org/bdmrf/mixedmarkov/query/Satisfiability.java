package org.bdmrf.mixedmarkov.query;

import java.util.Arrays;
import org.bdmrf.data.InputException;
import org.bdmrf.mixedmarkov.model.Factor;
import org.bdmrf.mixedmarkov.model.InteractionTable;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.relaxation.DispersedStart;
import org.bdmrf.task.Seeds;

/** Whether a model normalizes. All its sums are finite, so only a total of zero prevents that. */
public enum Satisfiability {
  YES(
      "The model normalizes: some configuration has a positive weight, and there are finitely many."),
  NO(
      "The model does not normalize, because the zeros in its tables leave no configuration with a positive weight."),
  UNDECIDED(
      "Whether the model normalizes is undecided, because a search found no configuration of positive weight, and it is too large to try all.");

  private final String explanation;

  Satisfiability(String explanation) {
    this.explanation = explanation;
  }

  /** The result and its reason, as a sentence. */
  public String explain() {
    return explanation;
  }

  /** Throws an {@link InputException} unless the model is known to normalize. */
  public void require() {
    if (this != YES) {
      throw new InputException("%s", explanation);
    }
  }

  public static Satisfiability of(MixedMarkovModel model) {
    if (model.factors().stream().allMatch(Satisfiability::isPositiveTable)) {
      return YES;
    }
    if (model.factors().stream().anyMatch(Satisfiability::isZeroTable)) {
      return NO;
    }
    return switch (DispersedStart.searchConfiguration(
        model.prior(), Seeds.stream(Seeds.DEFAULT), 1)) {
      case SATISFIED -> YES;
      case UNSATISFIABLE -> NO;
      case UNDECIDED -> UNDECIDED;
    };
  }

  private static boolean isPositiveTable(Factor factor) {
    return factor.interaction() instanceof InteractionTable table
        && Arrays.stream(table.weights()).allMatch(weight -> weight > 0);
  }

  private static boolean isZeroTable(Factor factor) {
    return factor.interaction() instanceof InteractionTable table
        && Arrays.stream(table.weights()).allMatch(weight -> weight == 0);
  }
}

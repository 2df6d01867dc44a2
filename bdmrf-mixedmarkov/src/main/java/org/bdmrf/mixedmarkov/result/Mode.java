package org.bdmrf.mixedmarkov.result;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Message;
import org.bdmrf.data.Setting;
import org.bdmrf.mixedmarkov.model.Configuration;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;

/**
 * The most probable states found for some variables, with any other unobserved ones summed.
 *
 * @param variables the indexes of those variables
 * @param states indexed by variable; those of summed variables mean nothing
 * @param logWeight the natural log of the total weight of the configurations with these states;
 *     estimated if that sum is too costly
 * @param upperBound no states have a greater log weight; infinite if no bound is known
 */
public record Mode(
    MixedMarkovModel model, int[] variables, int[] states, double logWeight, double upperBound) {
  /** A mode of all the variables. */
  public static Mode of(Configuration configuration, double upperBound) {
    int[] variables = IntStream.range(0, configuration.model().variables().size()).toArray();
    int[] states = Arrays.stream(variables).map(configuration::state).toArray();
    return new Mode(
        configuration.model(), variables, states, configuration.logWeight(), upperBound);
  }

  /** Whether these states are proved to be the most probable. */
  public boolean isOptimal() {
    return logWeight >= upperBound;
  }

  /** How far from optimal the states may be; empty if they are proved optimal. */
  public List<Diagnostic> diagnostics() {
    Message bound =
        Double.isFinite(upperBound)
            ? Message.of(
                ": theirs is %.6f, and no log weight exceeds %.6f. A higher %s may close the gap",
                logWeight, upperBound, Setting.TIME_LIMIT)
            : Message.of("");
    return isOptimal()
        ? List.of()
        : List.of(
            Diagnostic.of(
                Diagnostic.Kind.SAMPLING_LIMITATION,
                "The states are not proved to have the greatest log weight%s.",
                bound));
  }

  /** The state of one of the mode's variables. */
  public String state(String name) {
    int variable = model.indexOf(name);
    if (Arrays.stream(variables).noneMatch(other -> other == variable)) {
      throw new InputException("The variable '%s' was summed over, so it has no state.", name);
    }
    return model.stateName(variable, states[variable]);
  }
}

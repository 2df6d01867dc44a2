package org.bdmrf.testkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** Exact expectations under a few discrete variables, by visiting every state. */
final class ExactExpectations {
  private ExactExpectations() {}

  /**
   * The probability of each value of each variable, and of each two variables' being equal.
   *
   * @param sizes for each variable, how many of the values 0, 1, ... it takes
   * @param weight proportional to a state's probability
   */
  static List<KnownTarget.Expectation> expectations(int[] sizes, ToDoubleFunction<int[]> weight) {
    List<int[]> states = states(sizes);
    double total = states.stream().mapToDouble(weight).sum();
    List<KnownTarget.Expectation> expectations = new ArrayList<>();
    events(sizes)
        .forEach((name, event) -> {
          double mass =
              states.stream().filter(x -> event.test(v -> x[v])).mapToDouble(weight).sum();
          expectations.add(
              new KnownTarget.Expectation(
                  name, chain -> event.test(chain::value) ? 1 : 0, mass / total));
        });
    return expectations;
  }

  private static Map<String, Predicate<IntToDoubleFunction>> events(int[] sizes) {
    Map<String, Predicate<IntToDoubleFunction>> events = new LinkedHashMap<>();
    for (int variable = 0; variable < sizes.length; variable++) {
      int v = variable;
      for (int value = 0; value < sizes[v]; value++) {
        int expected = value;
        events.put("P(x" + v + " = " + value + ")", x -> x.applyAsDouble(v) == expected);
      }
      for (int earlier = 0; earlier < v; earlier++) {
        int e = earlier;
        events.put("P(x" + e + " = x" + v + ")", x -> x.applyAsDouble(e) == x.applyAsDouble(v));
      }
    }
    return events;
  }

  private static List<int[]> states(int[] sizes) {
    List<int[]> states = new ArrayList<>();
    int count = Arrays.stream(sizes).reduce(1, Math::multiplyExact);
    for (int index = 0; index < count; index++) {
      int[] state = new int[sizes.length];
      int rest = index;
      for (int variable = 0; variable < sizes.length; variable++) {
        state[variable] = rest % sizes[variable];
        rest /= sizes[variable];
      }
      states.add(state);
    }
    return states;
  }
}

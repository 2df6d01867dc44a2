package org.bdmrf.inference.conditional;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The log potential of some variables of one block, less their intercepts and base measures. */
public final class Energy implements Serializable {
  private final Polynomial terms;
  private final PointerMixture[] pointers;

  /** The sum of the given terms and of the variables' pointers. */
  public Energy(Factorization model, int[] variables, List<Monomial> terms) {
    this.terms = new Polynomial(0, terms);
    pointers =
        Arrays.stream(variables)
            .mapToObj(variable -> model.node(variable).pointer())
            .filter(Objects::nonNull)
            .toArray(PointerMixture[]::new);
  }

  public double evaluate(ModelState state) {
    double sum = terms.evaluate(state.features());
    for (PointerMixture pointer : pointers) {
      sum += pointer.computeLogPotential(state);
    }
    return sum;
  }
}

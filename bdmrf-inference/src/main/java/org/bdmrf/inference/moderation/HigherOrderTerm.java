package org.bdmrf.inference.moderation;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.bdmrf.family.Family;
import org.bdmrf.function.CovariateFunction;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.model.Member;
import org.jspecify.annotations.Nullable;

/**
 * A term of three or more variables: weights on the products of their centered statistics.
 *
 * @param factors parents first
 * @param weights one for each combination of the factors' components, the last changing fastest
 */
public record HigherOrderTerm(List<Multiplicand> factors, double[] weights, double qValue)
    implements Serializable {

  /**
   * One variable's part in the product.
   *
   * @param function the bounded function that its statistic passes through, if it needs one
   * @param mean what is taken off each component, after the function
   */
  public record Multiplicand(String variable, @Nullable CovariateFunction function, double[] mean)
      implements Serializable {
    public Member member(int component) {
      return new Member(variable, component, function);
    }

    /** A component at a value of the variable's family, before centering. */
    public double at(Family family, double value, int component) {
      double statistic = family.statistic(value, component);
      return function == null ? statistic : function.apply(statistic);
    }
  }

  public HigherOrderTerm {
    factors = List.copyOf(factors);
  }

  public List<String> variables() {
    return factors.stream().map(Multiplicand::variable).toList();
  }

  /** Whether the weight's sign means something, which it does not with a many-level factor. */
  public boolean signed() {
    return weights.length == 1;
  }

  /** The one weight or, with a many-level factor, the Euclidean norm of them all. */
  public double weight() {
    return signed() ? weights[0] : Arrays.stream(weights).reduce(0, Math::hypot);
  }

  /** Whether both ends of an edge are among the term's variables. */
  public boolean contains(Edge edge) {
    return contains(edge.from(), edge.to());
  }

  public boolean contains(String first, String second) {
    return variables().contains(first) && variables().contains(second);
  }
}

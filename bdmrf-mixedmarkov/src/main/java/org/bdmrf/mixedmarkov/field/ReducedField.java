package org.bdmrf.mixedmarkov.field;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.bdmrf.mixedmarkov.constraint.ArcConsistency;
import org.bdmrf.mixedmarkov.elimination.EliminationPlan;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;
import org.bdmrf.mixedmarkov.elimination.Restriction;
import org.bdmrf.mixedmarkov.model.Posterior;

/**
 * A posterior as a factor graph, without the states that constraint propagation rules out. If it
 * rules out everything, one configuration of weight 0 remains.
 */
public final class ReducedField {
  private final Posterior posterior;
  private final Field field;
  private final Restriction restriction;

  private ReducedField(Posterior posterior, Field field) {
    this.posterior = posterior;
    this.field = field;
    FactorGraph graph = new FactorGraph(field.sizes(), field.scopes(), field.buildLogTables());
    ArcConsistency domains = new ArcConsistency(graph);
    restriction =
        domains.propagateAll()
            ? new Restriction(graph, domains.listDomains())
            : graph.condition(new int[graph.sizes().length]);
  }

  /** Empty if the factors' own tables would not fit the memory. */
  public static Optional<ReducedField> of(Posterior posterior, long maxBytes) {
    Field field = Field.of(posterior, Encoding.selectCheapest(posterior, maxBytes));
    return field.countCells() * EliminationPlan.BYTES_PER_CELL > maxBytes
        ? Optional.empty()
        : Optional.of(new ReducedField(posterior, field));
  }

  public Posterior posterior() {
    return posterior;
  }

  public FactorGraph graph() {
    return restriction.graph();
  }

  /** Whether the graph has variables for the values that pointers pull back. */
  public boolean hasMultiplexers() {
    return field.sizes().length > posterior.model().variables().size();
  }

  /** The graph's variables that stand for some of the model's. */
  public BitSet encodeVariables(int[] variables) {
    BitSet encoded = new BitSet();
    Arrays.stream(variables).flatMap(field::streamDigits).forEach(encoded::set);
    return encoded;
  }

  /** The states of the model's variables, from those of the graph's. */
  public int[] decode(int[] states) {
    return field.decode(restriction.expandStates(states));
  }

  /** The distribution of each of the model's variables, from those of the tables' cells. */
  public double[][] decodeMarginals(double[][] probabilities) {
    double[][] marginals = new double[posterior.model().variables().size()][];
    for (int variable = 0; variable < marginals.length; variable++) {
      int table = field.getMarginalFactor(variable);
      marginals[variable] =
          field.decodeMarginal(
              variable,
              posterior.model().size(variable),
              restriction.expandProbabilities(table, probabilities[table]));
    }
    return marginals;
  }
}

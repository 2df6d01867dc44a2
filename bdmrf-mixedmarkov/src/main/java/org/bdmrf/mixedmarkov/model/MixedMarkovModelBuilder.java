package org.bdmrf.mixedmarkov.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Collects variables and cliques in any order, and checks them together.
 *
 * <pre>{@code
 * MixedMarkovModel.builder()
 *     .regular(List.of("A", "B", "D"), "off", "on")
 *     .address("C", List.of("B", "D"))
 *     .clique("A", "*C").weights(1, 1, 1, 9)
 *     .clique("B", "D").interaction(x -> x[0] == x[1] ? 1 : 9)
 *     .build();
 * }</pre>
 */
public final class MixedMarkovModelBuilder {
  private final List<Node> variables = new ArrayList<>();
  private final List<Function<Nodes, Factor>> factors = new ArrayList<>();

  MixedMarkovModelBuilder() {}

  public MixedMarkovModelBuilder variable(Node variable) {
    variables.add(variable);
    return this;
  }

  public MixedMarkovModelBuilder regular(String name, String... states) {
    return regular(List.of(name), states);
  }

  /** Adds several variables with the same states. */
  public MixedMarkovModelBuilder regular(List<String> names, String... states) {
    List<String> shared = List.of(states);
    names.forEach(name -> variable(new RegularVariable(name, shared)));
    return this;
  }

  public MixedMarkovModelBuilder address(String name, List<String> targets) {
    return variable(new AddressVariable(name, targets, false));
  }

  public MixedMarkovModelBuilder addressOrNil(String name, List<String> targets) {
    return variable(new AddressVariable(name, targets, true));
  }

  /** Starts a factor. {@code C} is a variable's own state, and {@code *C} what it points to. */
  public Clique clique(String... scope) {
    return clique(List.of(scope));
  }

  public Clique clique(List<String> scope) {
    return new Clique(List.copyOf(scope));
  }

  public MixedMarkovModel build() {
    Nodes nodes = new Nodes(variables);
    List<Factor> resolved = new ArrayList<>(factors.size());
    for (Function<Nodes, Factor> factor : factors) {
      resolved.add(factor.apply(nodes));
    }
    return new MixedMarkovModel(nodes, resolved);
  }

  /** A scope whose interaction has yet to be given. */
  public final class Clique {
    private final List<String> scope;

    private Clique(List<String> scope) {
      this.scope = scope;
    }

    /** Gives the table, with the last slot changing fastest. */
    public MixedMarkovModelBuilder weights(double... weights) {
      double[] copy = weights.clone();
      return addFactor(nodes -> Factor.ofTable(nodes.resolveSlots(scope), copy));
    }

    /** Gives a function, which takes no memory however many states the slots have. */
    public MixedMarkovModelBuilder interaction(Interaction interaction) {
      return interaction instanceof InteractionTable table
          ? weights(table.weights())
          : addFactor(nodes -> new Factor(nodes.resolveSlots(scope), interaction));
    }

    private MixedMarkovModelBuilder addFactor(Function<Nodes, Factor> factor) {
      factors.add(factor);
      return MixedMarkovModelBuilder.this;
    }
  }
}

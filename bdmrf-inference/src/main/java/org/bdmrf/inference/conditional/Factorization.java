package org.bdmrf.inference.conditional;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.bdmrf.data.Spelling;
import org.bdmrf.family.Family;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Pointer;
import org.bdmrf.model.Term;
import org.jspecify.annotations.Nullable;

/**
 * A model with its names resolved: Yang's equation 25 as monomials in numbered features. The
 * statistics come first, variable by variable, and their functions follow.
 */
public final class Factorization implements Serializable {
  private final Model model;
  private final Family[] families;
  private final int[] firstFeature;
  private final List<Feature> features = new ArrayList<>();
  private final int[][] functionsOf;
  private final List<List<Monomial>> termsOfBlock = new ArrayList<>();
  private final List<List<Monomial>> termsOfVariable = new ArrayList<>();
  private final @Nullable NodeConditional[] nodes;
  private final Map<Integer, ResolvedPointer> pointers = new HashMap<>();

  public Factorization(Model model) {
    this(model, List.of());
  }

  /** The given features come first, in their order. */
  private Factorization(Model model, List<Feature> knownFeatures) {
    this.model = model;
    int size = model.graph().size();
    families = new Family[size];
    firstFeature = new int[size];
    functionsOf = new int[size][0];
    nodes = new NodeConditional[size];
    for (int variable = 0; variable < size; variable++) {
      families[variable] = model.graph().variable(variable).family();
      firstFeature[variable] = features.size();
      for (int component = 0; component < families[variable].dimension(); component++) {
        features.add(new Feature(variable, component, null));
      }
      termsOfVariable.add(new ArrayList<>());
    }
    for (int block = 0; block < model.graph().blocks().size(); block++) {
      termsOfBlock.add(new ArrayList<>());
    }
    knownFeatures.forEach(this::resolveFeature);
    for (Term term : model.terms()) {
      if (term.weight() != 0) {
        addTerm(term);
      }
    }
    for (Pointer pointer : model.pointers()) {
      int child = graph().indexOf(pointer.child());
      pointers.put(
          child,
          new ResolvedPointer(
              pointer,
              child,
              resolveTargets(pointer, Pointer.Target::context),
              resolveTargets(pointer, Pointer.Target::terms)));
    }
  }

  /** Another model of the same variables, in which these features keep their indexes. */
  public Factorization withModel(Model other) {
    return new Factorization(other, features);
  }

  public Model model() {
    return model;
  }

  public BlockGraph graph() {
    return model.graph();
  }

  public int size() {
    return families.length;
  }

  public String name(int variable) {
    return graph().variable(variable).name();
  }

  public Family family(int variable) {
    return families[variable];
  }

  public int featureCount() {
    return features.size();
  }

  public Feature feature(int index) {
    return features.get(index);
  }

  public int variableOf(int feature) {
    return features.get(feature).variable();
  }

  /** The feature of a variable's first statistic; its other components follow. */
  public int firstFeature(int variable) {
    return firstFeature[variable];
  }

  /** The features that are functions of a variable. */
  public int[] functionsOf(int variable) {
    return functionsOf[variable];
  }

  /** The features of some members, ascending. Each function must be in a term of the model. */
  public int[] findFeatures(List<Member> members) {
    int[] indexes = new int[members.size()];
    for (int i = 0; i < indexes.length; i++) {
      Member member = members.get(i);
      indexes[i] =
          resolveFeature(
              new Feature(
                  graph().indexOf(member.variable()), member.component(), member.function()));
    }
    Arrays.sort(indexes);
    return indexes;
  }

  public List<Monomial> termsOfBlock(int block) {
    return Collections.unmodifiableList(termsOfBlock.get(block));
  }

  /** The terms of a variable's own block that contain it. */
  public List<Monomial> termsOf(int variable) {
    return Collections.unmodifiableList(termsOfVariable.get(variable));
  }

  public Optional<ResolvedPointer> findPointer(int child) {
    return Optional.ofNullable(pointers.get(child));
  }

  /** Built on first use. Threads may race here, since a node is immutable. */
  public NodeConditional node(int variable) {
    NodeConditional node = nodes[variable];
    if (node == null) {
      node =
          new NodeConditional(
              this,
              variable,
              model.intercepts().get(variable),
              termsOf(variable),
              pointers.get(variable));
      nodes[variable] = node;
    }
    return node;
  }

  /** The variables' names in quotes, truncated if there are many. */
  public String formatNames(int... variables) {
    return Spelling.formatNames(Arrays.stream(variables).mapToObj(this::name).toList());
  }

  private List<List<Monomial>> resolveTargets(
      Pointer pointer, Function<Pointer.Target, List<Term>> terms) {
    return pointer.targets().stream()
        .map(target -> terms.apply(target).stream().map(this::resolveTerm).toList())
        .toList();
  }

  private Monomial resolveTerm(Term term) {
    return new Monomial(findFeatures(term.members()), term.weight());
  }

  private void addTerm(Term term) {
    Monomial monomial = resolveTerm(term);
    int block = 0;
    for (int feature : monomial.features()) {
      block = Math.max(block, graph().blockOf(variableOf(feature)));
    }
    termsOfBlock.get(block).add(monomial);
    for (int feature : monomial.features()) {
      List<Monomial> terms = termsOfVariable.get(variableOf(feature));
      boolean isDuplicate = !terms.isEmpty() && terms.getLast().equals(monomial);
      if (graph().blockOf(variableOf(feature)) == block && !isDuplicate) {
        terms.add(monomial);
      }
    }
  }

  private int resolveFeature(Feature feature) {
    int variable = feature.variable();
    if (feature.function() == null) {
      return firstFeature[variable] + feature.component();
    }
    int[] existing = functionsOf[variable];
    for (int index : existing) {
      if (features.get(index).component() == feature.component()
          && feature.function().equals(features.get(index).function())) {
        return index;
      }
    }
    functionsOf[variable] = Arrays.copyOf(existing, existing.length + 1);
    functionsOf[variable][existing.length] = features.size();
    features.add(feature);
    return features.size() - 1;
  }
}

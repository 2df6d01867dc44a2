package org.bdmrf.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bdmrf.data.InputException;
import org.jspecify.annotations.Nullable;

/**
 * A block-directed Markov random field: Yang's equation 25.
 *
 * @param intercepts for each variable in the graph's order, one number for each component
 * @param pointers at most one for each child
 * @param provenance how the model was made: settings, seed, version and the data's hash
 * @param steps what computes the variables from a user's table, in order
 * @param posteriorEdges a network that could have given the data, for planning a study; null unless
 *     the model was fitted
 */
public record Model(
    BlockGraph graph,
    List<double[]> intercepts,
    List<Term> terms,
    List<Pointer> pointers,
    Map<String, String> provenance,
    List<DataStep> steps,
    @Nullable List<PosteriorEdge> posteriorEdges)
    implements Serializable {
  public Model {
    intercepts = List.copyOf(intercepts);
    terms = List.copyOf(terms);
    pointers = List.copyOf(pointers);
    steps = List.copyOf(steps);
    provenance = Collections.unmodifiableMap(new LinkedHashMap<>(provenance));
    if (intercepts.size() != graph.size()) {
      throw new InputException(
          "The model has %d variables but %d intercepts.", graph.size(), intercepts.size());
    }
    for (int index = 0; index < graph.size(); index++) {
      validateIntercept(graph.variable(index), intercepts.get(index));
    }
    for (Term term : terms) {
      term.validate(graph);
    }
    Set<String> children = new HashSet<>();
    for (Pointer pointer : pointers) {
      pointer.validate(graph, terms);
      if (!children.add(pointer.child())) {
        throw new InputException("'%s' has two pointers; keep one.", pointer.child());
      }
    }
    if (posteriorEdges != null) {
      posteriorEdges = List.copyOf(posteriorEdges);
      posteriorEdges.forEach(edge -> edge.validate(graph));
    }
  }

  /** A model without pointers. */
  public Model(
      BlockGraph graph,
      List<double[]> intercepts,
      List<Term> terms,
      Map<String, String> provenance,
      List<DataStep> steps,
      @Nullable List<PosteriorEdge> posteriorEdges) {
    this(graph, intercepts, terms, List.of(), provenance, steps, posteriorEdges);
  }

  /** A model without pointers or posterior edges. */
  public Model(
      BlockGraph graph,
      List<double[]> intercepts,
      List<Term> terms,
      Map<String, String> provenance,
      List<DataStep> steps) {
    this(graph, intercepts, terms, provenance, steps, null);
  }

  /** A model without steps, whose variables are a table's own columns. */
  public Model(
      BlockGraph graph,
      List<double[]> intercepts,
      List<Term> terms,
      Map<String, String> provenance) {
    this(graph, intercepts, terms, provenance, List.of());
  }

  public static ModelBuilder builder() {
    return new ModelBuilder();
  }

  public Model withSteps(List<DataStep> steps) {
    return new Model(graph, intercepts, terms, pointers, provenance, steps, posteriorEdges);
  }

  public Model withPosteriorEdges(@Nullable List<PosteriorEdge> posteriorEdges) {
    return new Model(graph, intercepts, terms, pointers, provenance, steps, posteriorEdges);
  }

  public Model withPointers(List<Pointer> pointers) {
    return new Model(graph, intercepts, terms, pointers, provenance, steps, posteriorEdges);
  }

  /** The same model, with these entries added to its provenance. */
  public Model withProvenance(Map<String, String> entries) {
    Map<String, String> merged = new LinkedHashMap<>(provenance);
    merged.putAll(entries);
    return new Model(graph, intercepts, terms, pointers, merged, steps, posteriorEdges);
  }

  /** The first step of the given type. */
  public <T extends DataStep> Optional<T> findStep(Class<T> type) {
    return steps.stream().filter(type::isInstance).map(type::cast).findFirst();
  }

  private static void validateIntercept(Variable variable, double[] intercept) {
    boolean valid = intercept.length == variable.family().dimension();
    for (double component : intercept) {
      valid &= Double.isFinite(component);
    }
    if (!valid) {
      throw new InputException(
          "The intercept of '%s' must be %d finite number(s), not %s.",
          variable.name(), variable.family().dimension(), Arrays.toString(intercept));
    }
  }

  /** The same model with other families or transforms, whose statistics are as many. */
  public Model withVariables(List<Variable> variables) {
    return new Model(
        graph.withVariables(variables), intercepts, terms, pointers, provenance, steps, null);
  }
}

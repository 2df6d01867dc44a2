package org.bdmrf.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.InputException;
import org.bdmrf.family.Family;

/** Puts a model together: each block and its variables, then the terms. */
public final class ModelBuilder {
  private record OpenBlock(
      String name, List<String> parents, List<Variable> variables, boolean covariates) {}

  private final List<OpenBlock> blocks = new ArrayList<>();
  private final Map<String, double[]> intercepts = new HashMap<>();
  private final List<Term> terms = new ArrayList<>();
  private final Map<String, String> provenance = new LinkedHashMap<>();

  ModelBuilder() {}

  /** Starts a block that has just the given blocks as parents. */
  public ModelBuilder block(String name, String... parents) {
    blocks.add(new OpenBlock(name, List.of(parents), new ArrayList<>(), false));
    return this;
  }

  /** Starts a block that is only adjusted for. */
  public ModelBuilder covariates(String name, String... parents) {
    blocks.add(new OpenBlock(name, List.of(parents), new ArrayList<>(), true));
    return this;
  }

  /** Adds a variable to the latest block. An intercept that is left out is zero. */
  public ModelBuilder variable(String name, Family family, double... intercept) {
    return variable(new Variable(name, family), intercept);
  }

  public ModelBuilder variable(Variable variable, double... intercept) {
    if (blocks.isEmpty()) {
      throw new InputException("Start a block before adding the variable '%s'.", variable.name());
    }
    blocks.getLast().variables().add(variable);
    int dimension = variable.family().dimension();
    intercepts.put(
        variable.name(), intercept.length == 0 ? new double[dimension] : intercept.clone());
    return this;
  }

  /** Adds a term over variables that each have one statistic. */
  public ModelBuilder term(double weight, String... variables) {
    for (String variable : variables) {
      double[] intercept = intercepts.get(variable);
      if (intercept == null) {
        throw new InputException("Add the variable '%s' before the terms that name it.", variable);
      }
      if (intercept.length > 1) {
        throw new InputException("'%s' has many levels; name one with Member.level.", variable);
      }
    }
    return term(weight, Arrays.stream(variables).map(Member::new).toArray(Member[]::new));
  }

  public ModelBuilder term(double weight, Member... members) {
    terms.add(new Term(List.of(members), weight));
    return this;
  }

  public ModelBuilder provenance(String key, String value) {
    provenance.put(key, value);
    return this;
  }

  public Model build() {
    BlockGraph graph =
        new BlockGraph(
            blocks.stream()
                .map(open ->
                    new Block(open.name(), open.parents(), open.variables(), open.covariates()))
                .toList());
    List<double[]> ordered = graph.variables().stream().map(v -> intercepts.get(v.name())).toList();
    return new Model(graph, ordered, terms, provenance);
  }
}

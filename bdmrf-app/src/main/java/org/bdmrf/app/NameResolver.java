package org.bdmrf.app;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bdmrf.app.parsing.Assignments;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.inference.moderation.Moderation;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PointerCandidates;
import org.bdmrf.inference.specification.NameSelector;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Variable;

/** Resolves a request's names and globs against the variables of a graph. */
record NameResolver(FitRequest request, BlockGraph graph) {
  private static final int MAX_MODERATED_NETWORKS = 50;

  /** The request's settings, with its required and forbidden edges added. */
  FitSettings resolveSettings() {
    EdgeConstraints given = request.settings().constraints();
    return request
        .settings()
        .withConstraints(
            new EdgeConstraints(
                resolvePairs(Setting.REQUIRE, given.required()),
                resolvePairs(Setting.FORBID, given.forbidden())));
  }

  PointerCandidates resolvePointers() {
    PointerCandidates pointers = PointerCandidates.NONE;
    for (String argument : request.getAll(Setting.POINTER, String.class)) {
      Sides sides = resolveSides(Setting.POINTER, argument);
      // A glob for the children may match their candidates too, as rna_* matches rna_MYC.
      List<String> children = new ArrayList<>(sides.left());
      children.removeAll(sides.right());
      pointers = pointers.with(children.isEmpty() ? sides.left() : children, sides.right());
    }
    return pointers;
  }

  Moderation resolveModeration() {
    return new Moderation(
        request.getAll(Setting.MODERATORS, String.class).stream()
            .flatMap(pattern -> selectNames(pattern).stream())
            .toList(),
        request.find(Setting.ORDER, Integer.class).orElse(3));
  }

  /** The Cartesian product of the moderators' requested values; empty if there are none. */
  List<Map<String, String>> resolveModeratorValues(Moderation moderation) {
    Map<String, Set<String>> values = new LinkedHashMap<>();
    for (String argument : request.getAll(Setting.AT, String.class)) {
      int separator = Assignments.findSeparator(argument, moderation.moderators()::contains);
      String name = argument.substring(0, Math.max(0, separator)).strip();
      if (!moderation.moderators().contains(name)) {
        throw new InputException(
            "%s needs a column named in %s and its values, as in age=20,40,60, not '%s'.",
            Setting.AT, Setting.MODERATORS, argument);
      }
      Variable variable = graph.variable(graph.indexOf(name));
      String list = argument.substring(separator + 1);
      for (String value :
          variable.levelIndex(list) >= 0 ? List.of(list) : List.of(list.split(",", -1))) {
        variable.parseValue(value.strip()); // Rejects an invalid value before the fit.
        values.computeIfAbsent(name, _ -> new LinkedHashSet<>()).add(value.strip());
      }
    }
    List<Map<String, String>> product = values.isEmpty() ? List.of() : List.of(Map.of());
    for (Map.Entry<String, Set<String>> entry : values.entrySet()) {
      product = extendProduct(product, entry.getKey(), entry.getValue());
    }
    return product;
  }

  private static List<Map<String, String>> extendProduct(
      List<Map<String, String>> product, String name, Set<String> values) {
    if (product.size() * values.size() > MAX_MODERATED_NETWORKS) {
      throw new InputException(
          "%s asks for over %d networks; give fewer values.", Setting.AT, MAX_MODERATED_NETWORKS);
    }
    List<Map<String, String>> extended = new ArrayList<>();
    for (Map<String, String> combination : product) {
      for (String value : values) {
        extended.add(new LinkedHashMap<>(combination));
        extended.getLast().put(name, value);
      }
    }
    return extended;
  }

  /** Pairs each column on the left of an argument with each on its right. */
  private Set<EdgeConstraints.Pair> resolvePairs(Setting setting, Set<EdgeConstraints.Pair> given) {
    Set<EdgeConstraints.Pair> pairs = new LinkedHashSet<>(given);
    for (String argument : request.getAll(setting, String.class)) {
      Sides sides = resolveSides(setting, argument);
      for (String left : sides.left()) {
        sides.right().stream()
            .filter(name -> !name.equals(left))
            .forEach(name -> pairs.add(new EdgeConstraints.Pair(left, name)));
      }
    }
    return pairs;
  }

  private record Sides(List<String> left, List<String> right) {}

  private Sides resolveSides(Setting setting, String argument) {
    int separator = Assignments.findSeparator(argument, graph::contains);
    if (separator <= 0 || separator == argument.length() - 1) {
      throw new InputException(
          "%s needs columns on both sides, as in age=income, not '%s'.", setting, argument);
    }
    return new Sides(
        selectNames(argument.substring(0, separator)),
        selectNames(argument.substring(separator + 1)));
  }

  private List<String> selectNames(String pattern) {
    List<String> names = graph.variables().stream().map(Variable::name).toList();
    return NameSelector.select(pattern, "The network", "variable", names);
  }
}

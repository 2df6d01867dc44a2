package org.bdmrf.inference.learning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.model.Variable;
import org.bdmrf.registry.Plugins;

/** Builds a table column by column, each drawn from its family given earlier ones. */
final class Draws {
  static final Plugins PLUGINS = Plugins.load();

  final int rows;
  final Random random;
  private final Map<String, double[]> values = new LinkedHashMap<>();
  private final Map<String, String> families = new HashMap<>();
  private final Map<String, List<String>> blocks = new LinkedHashMap<>();
  private String block = "all";

  Draws(int rows, long seed) {
    this.rows = rows;
    random = new Random(seed);
  }

  static Family family(String name) {
    FamilyOptions options =
        switch (name) {
          case "categorical" -> FamilyOptions.NONE.with("levels", 4);
          case "truncated-poisson" -> FamilyOptions.NONE.with("max", 6);
          case "sublinear-poisson" -> FamilyOptions.NONE.with("knee", 2).with("cap", 8);
          case "gamma" -> FamilyOptions.NONE.with("shape", 2);
          case "negative-binomial" -> FamilyOptions.NONE.with("size", 3);
          default -> FamilyOptions.NONE;
        };
    return PLUGINS.family(name).create(options);
  }

  /** Each edge as "a-b", with the names in order. */
  static Set<String> pairs(Fit fit) {
    return fit.edges().stream()
        .map(edge -> Stream.of(edge.from(), edge.to()).sorted().collect(Collectors.joining("-")))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  static Edge edge(Fit fit, String from, String to) {
    return fit.edges().stream()
        .filter(e -> e.from().equals(from) && e.to().equals(to))
        .findFirst()
        .orElseThrow();
  }

  /** Later columns go into this block, whose parents are all earlier ones. */
  Draws block(String name) {
    block = name;
    return this;
  }

  /** A column whose eta is given for each row; with many levels, level k has k times that eta. */
  Draws draw(String name, String familyName, IntToDoubleFunction eta) {
    Family family = family(familyName);
    return add(
        name,
        familyName,
        row -> {
          double[] etas = new double[family.dimension()];
          double value = eta.applyAsDouble(row);
          Arrays.setAll(etas, k -> etas.length == 1 ? value : k * value);
          return family.sample(etas, random);
        });
  }

  Draws add(String name, String familyName, IntToDoubleFunction value) {
    values.put(name, IntStream.range(0, rows).mapToDouble(value).toArray());
    families.put(name, familyName);
    blocks.computeIfAbsent(block, _ -> new ArrayList<>()).add(name);
    return this;
  }

  Draws noise(String prefix, String familyName, int count) {
    IntStream.range(0, count).forEach(i -> draw(prefix + i, familyName, _ -> 0));
    return this;
  }

  double[] values(String name) {
    return values.get(name);
  }

  double at(String name, int row) {
    return values.get(name)[row];
  }

  /** A block named "covariates" is adjusted for. A Gaussian's variance is left to the fit. */
  Dataset dataset() {
    List<Block> list = new ArrayList<>();
    List<double[]> columns = new ArrayList<>();
    blocks.forEach((name, members) -> {
      List<String> parents = list.stream().map(Block::name).toList();
      list.add(
          new Block(
              name,
              parents,
              members.stream().map(this::variable).toList(),
              name.equals("covariates")));
      members.forEach(member -> columns.add(values.get(member)));
    });
    return new Dataset(new BlockGraph(list), columns, RowWeights.equal(rows), Set.of());
  }

  private Variable variable(String name) {
    if (!families.get(name).equals("gaussian")) {
      return new Variable(name, family(families.get(name)));
    }
    ColumnProfile column =
        new ColumnProfile(new NumberColumn(name, values.get(name)), ColumnProfile.Kind.UNKNOWN);
    return new Variable(name, PLUGINS.family("gaussian").estimate(column, FamilyOptions.NONE));
  }
}

package org.bdmrf.mixedmarkov;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.bdmrf.mixedmarkov.model.AddressVariable;
import org.bdmrf.mixedmarkov.model.Factor;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.MixedMarkovModelBuilder;
import org.bdmrf.mixedmarkov.model.Posterior;

/** Models for the tests. */
final class Models {
  private Models() {}

  /**
   * Fridman's figure 3: gene A induces whichever gene C points to, and B and D repress each other.
   */
  static MixedMarkovModel createGeneNetwork() {
    return MixedMarkovModel.builder()
        .regular(List.of("A", "B", "D"), "off", "on")
        .address("C", List.of("B", "D"))
        .clique("A", "*C")
        .weights(1, 1, 1, 9)
        .clique("B", "D")
        .weights(1, 9, 9, 1)
        .build();
  }

  static List<String> createSiteNames(int count) {
    return IntStream.range(0, count).mapToObj(i -> "x" + i).toList();
  }

  /** Has nil, shared targets, coinciding slots, functions, and the given fraction of zeros. */
  static MixedMarkovModel createRandomModel(Random random, double zeroFraction) {
    int levels = 2 + random.nextInt(2);
    List<String> sites = createSiteNames(levels == 2 ? 5 : 3);
    MixedMarkovModelBuilder model = MixedMarkovModel.builder();
    model.regular(sites, Arrays.copyOf(new String[] {"low", "high", "top"}, levels));
    Map<String, Integer> sizes = new TreeMap<>();
    sites.forEach(site -> sizes.put(site, levels));
    for (String name : List.of("a", "b", "c")) {
      List<String> targets = new ArrayList<>(sites);
      Collections.shuffle(targets, random);
      targets = targets.subList(0, 1 + random.nextInt(sites.size()));
      int nil = random.nextInt(2);
      model.variable(new AddressVariable(name, targets, nil == 1));
      sizes.put(name, targets.size() + nil);
      sizes.put("*" + name, levels + nil);
    }
    List<String> labels = List.copyOf(sizes.keySet());
    for (int factor = 0; factor < 7; factor++) {
      List<String> scope =
          random.ints(random.nextInt(4), 0, labels.size()).mapToObj(labels::get).toList();
      double[] table = new double[scope.stream().mapToInt(sizes::get).reduce(1, (x, y) -> x * y)];
      Arrays.setAll(
          table, _ -> random.nextDouble() < zeroFraction ? 0 : Math.exp(random.nextGaussian()));
      model.clique(scope).weights(table);
    }
    // With this many slots, samplers call the function and do not tabulate it.
    model
        .clique("*a", "a", "*b", "*c", "x0", "x1", "b", "*a", "x2")
        .interaction(x -> 0.5 + Math.floorMod(Arrays.hashCode(x), 7) / 3.0);
    return model.build();
  }

  /** Eleven binary variables, all linked, so that the smallest mini-buckets split. */
  static MixedMarkovModel createDenseModel(Random random, double zeroFraction) {
    List<String> sites = createSiteNames(11);
    MixedMarkovModelBuilder model = MixedMarkovModel.builder().regular(sites, "0", "1");
    for (int i = 0; i < sites.size(); i++) {
      for (String other : sites.subList(0, i)) {
        double[] table = random.doubles(4, -1, 1).map(Math::exp).toArray();
        table[random.nextInt(4)] *= random.nextDouble() < zeroFraction ? 0 : 1;
        model.clique(other, sites.get(i)).weights(table);
      }
    }
    return model.build();
  }

  /** A binary grid with log weights that are uniform within the given strength. */
  static MixedMarkovModel createSpinGlass(Random random, int side, double strength) {
    MixedMarkovModel grid = addGrid(MixedMarkovModel.builder(), side, 1, 1, 1, 1).build();
    List<Factor> factors = new ArrayList<>();
    for (Factor factor : grid.factors()) {
      double[] table = random.doubles(4, -strength, strength).map(Math::exp).toArray();
      factors.add(Factor.ofTable(factor.scope(), table));
    }
    return grid.withFactors(factors);
  }

  /** A random, non-empty subset of the variables. */
  static List<String> selectNames(MixedMarkovModel model, Random random) {
    int count = model.variables().size();
    return random
        .ints(1 + random.nextInt(count), 0, count)
        .distinct()
        .mapToObj(model::name)
        .toList();
  }

  static Posterior observeRandomly(MixedMarkovModel model, Random random, double fraction) {
    int[] observed = new int[model.variables().size()];
    Arrays.setAll(
        observed,
        v -> random.nextDouble() < fraction ? random.nextInt(model.size(v)) : Posterior.FREE);
    return new Posterior(model, observed);
  }

  /** Adds a square grid of binary variables g0, g1, ..., whose neighbors share the table. */
  static MixedMarkovModelBuilder addGrid(MixedMarkovModelBuilder model, int side, double... table) {
    for (int i = 0; i < side * side; i++) {
      model.regular("g" + i, "0", "1");
      if (i % side > 0) {
        model.clique("g" + (i - 1), "g" + i).weights(table);
      }
      if (i >= side) {
        model.clique("g" + (i - side), "g" + i).weights(table);
      }
    }
    return model;
  }
}

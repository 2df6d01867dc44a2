package org.bdmrf.app.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.model.Model;
import org.bdmrf.model.ModelBuilder;

/**
 * The paper's models: a square lattice for each kind of variable, with each site also linked to the
 * same site of other lattices. Intercepts are 0, and Gaussians have variance 1.
 */
final class Lattices {
  /** Gaussian weights are held to this share of the size at which the lattice stops normalizing. */
  private static final double LIMIT_FRACTION = 0.95;

  /** A lattice whose variables are named by a letter and a number. */
  record Layer(String letter, Family family, double weight) {}

  private record Rung(Layer one, Layer other, double weight) {}

  private final int side;
  private final List<Layer> layers;
  private final List<Rung> rungs = new ArrayList<>();

  /** The layers stand in causal order. */
  Lattices(int side, Layer... layers) {
    this.side = side;
    this.layers = List.of(layers);
  }

  /** Links the like sites of two layers. */
  Lattices link(Layer one, Layer other, double weight) {
    rungs.add(new Rung(one, other, weight));
    return this;
  }

  /** All layers in one block. */
  Model buildMixedField() {
    ModelBuilder builder = Model.builder().block("all");
    layers.forEach(layer -> addVariables(builder, layer));
    return withTerms(builder);
  }

  /** A block for each layer, whose parents are the earlier layers that it is linked to. */
  Model buildDirectedModel() {
    ModelBuilder builder = Model.builder();
    for (int i = 0; i < layers.size(); i++) {
      Layer layer = layers.get(i);
      String[] parents =
          layers.subList(0, i).stream()
              .filter(earlier -> areLinked(earlier, layer))
              .map(Layer::letter)
              .toArray(String[]::new);
      addVariables(builder.block(layer.letter(), parents), layer);
    }
    return withTerms(builder);
  }

  private boolean areLinked(Layer one, Layer other) {
    return rungs.stream()
        .anyMatch(rung -> Set.of(rung.one(), rung.other()).equals(Set.of(one, other)));
  }

  private void addVariables(ModelBuilder builder, Layer layer) {
    for (int site = 0; site < side * side; site++) {
      builder.variable(layer.letter() + site, layer.family());
    }
  }

  private Model withTerms(ModelBuilder builder) {
    // The greatest eigenvalue of a lattice's adjacency matrix is 4 cos(π / (side + 1)).
    double greatestGaussian = LIMIT_FRACTION / (4 * Math.cos(Math.PI / (side + 1)));
    for (int site = 0; site < side * side; site++) {
      for (Layer layer : layers) {
        double weight =
            layer.family() instanceof QuadraticFamily
                ? Math.min(layer.weight(), greatestGaussian)
                : layer.weight();
        if (site % side > 0) {
          builder.term(weight, layer.letter() + (site - 1), layer.letter() + site);
        }
        if (site >= side) {
          builder.term(weight, layer.letter() + (site - side), layer.letter() + site);
        }
      }
      for (Rung rung : rungs) {
        builder.term(rung.weight(), rung.one().letter() + site, rung.other().letter() + site);
      }
    }
    return builder.build();
  }
}

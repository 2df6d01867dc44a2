package org.bdmrf.app.study;

import java.util.LinkedHashMap;
import java.util.Map;
import org.bdmrf.app.study.Lattices.Layer;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.model.Model;
import org.bdmrf.registry.Plugins;

/** The models of the paper's Tables 1 and 2, by the titles of their panels. */
public final class LatticeScenarios {
  private final Family gaussian;
  private final Family ising;
  private final Family poisson;
  private final Family truncated;

  public LatticeScenarios(Plugins plugins) {
    gaussian = plugins.family("gaussian").create(FamilyOptions.NONE);
    ising = plugins.family("ising").create(FamilyOptions.NONE);
    poisson = plugins.family("poisson").create(FamilyOptions.NONE);
    truncated = plugins.family("truncated-poisson").create(FamilyOptions.NONE.with("max", 3));
  }

  /** The top row of Figure 4, which Figure 6 uses too. */
  public Map<String, Model> gaussianIsing() {
    Layer spins = new Layer("y", ising, 0.3);
    Layer strong = new Layer("x", gaussian, 0.5);
    Map<String, Model> models = new LinkedHashMap<>();
    models.put(
        "Gaussian-Ising mixed MRF",
        createLayerPair(new Layer("x", gaussian, 0.2), spins, 0.1).buildMixedField());
    models.put("Gaussian MRF, Ising CRF", createLayerPair(strong, spins, 0.1).buildDirectedModel());
    models.put("Gaussian CRF, Ising MRF", createLayerPair(spins, strong, 0.1).buildDirectedModel());
    return models;
  }

  /** Figure 4. */
  public Map<String, Model> twoBlocks() {
    Map<String, Model> models = gaussianIsing();
    Layer counts = new Layer("x", poisson, -0.8);
    Layer spins = new Layer("y", ising, 0.4);
    models.put("Poisson-Ising mixed MRF", createLayerPair(counts, spins, 0.6).buildMixedField());
    models.put("Poisson MRF, Ising CRF", createLayerPair(counts, spins, 0.6).buildDirectedModel());
    models.put("Poisson CRF, Ising MRF", createLayerPair(spins, counts, 0.6).buildDirectedModel());
    Layer reals = new Layer("x", gaussian, 0.6);
    Layer rivals = new Layer("y", poisson, -1);
    models.put(
        "Gaussian-TPGM mixed MRF",
        createLayerPair(new Layer("x", gaussian, 0.1), new Layer("y", truncated, 0.1), 0.2)
            .buildMixedField());
    models.put(
        "Gaussian MRF, Poisson CRF", createLayerPair(reals, rivals, 0.3).buildDirectedModel());
    models.put("Gaussian CRF, Poisson MRF", createLayerPair(rivals, reals, 1).buildDirectedModel());
    return models;
  }

  /** Figure 5. */
  public Map<String, Model> threeBlocks() {
    Layer x = new Layer("x", ising, 0.1);
    Layer y = new Layer("y", gaussian, 0.3);
    Layer z = new Layer("z", poisson, -0.8);
    Map<String, Model> models = new LinkedHashMap<>();
    models.put(
        "P(X | Y, Z) P(Y | Z) P(Z)",
        new Lattices(5, z, y, x)
            .link(x, y, 0.1)
            .link(x, z, 0.1)
            .link(y, z, 0.1)
            .buildDirectedModel());
    models.put(
        "P(Y | X, Z) P(X | Z) P(Z)",
        new Lattices(5, z, x, y)
            .link(x, y, 0.1)
            .link(x, z, 0.1)
            .link(y, z, 0.1)
            .buildDirectedModel());
    models.put(
        "P(Y | X) P(X | Z) P(Z)",
        new Lattices(5, z, x, y).link(x, y, 0.1).link(x, z, 0.1).buildDirectedModel());
    return models;
  }

  /** A Gaussian CRF on an Ising MRF with every weight 0.2, for Theorem 8. */
  public Model ofSide(int side) {
    Layer spins = new Layer("y", ising, 0.2);
    Layer reals = new Layer("x", gaussian, 0.2);
    return new Lattices(side, spins, reals).link(spins, reals, 0.2).buildDirectedModel();
  }

  private static Lattices createLayerPair(Layer first, Layer second, double weight) {
    return new Lattices(6, first, second).link(first, second, weight);
  }
}

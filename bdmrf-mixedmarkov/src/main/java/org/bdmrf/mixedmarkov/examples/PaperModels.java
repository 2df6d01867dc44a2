package org.bdmrf.mixedmarkov.examples;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.MixedMarkovModelBuilder;

/** The examples of Fridman's paper, which gives their form but no numbers. */
public final class PaperModels {
  /** The probability of a 1 at an ordinary site. */
  private static final double BACKGROUND_PROBABILITY = 0.3;

  /** The probability of a 1 under a template. */
  private static final double TEMPLATE_PROBABILITY = 0.8;

  private PaperModels() {}

  /** Figure 8, left: sites x0, x1 and so on, and a template a that makes a 1 likelier. */
  public static MixedMarkovModel oneTemplate(int sites) {
    return createTemplateBuilder(sites, List.of("a")).build();
  }

  /**
   * Figure 8, right: templates a and b lie near each other, and their sites nearly always agree.
   */
  public static MixedMarkovModel twoTemplates(int sites) {
    double[] attraction = new double[sites];
    Arrays.setAll(attraction, distance -> distance == 0 ? 0 : Math.exp(-distance / 5.0));
    return createTemplateBuilder(sites, List.of("a", "b"))
        .clique("a", "b")
        .interaction(positions -> attraction[Math.abs(positions[0] - positions[1])])
        .clique("*a", "*b")
        .weights(0.99, 0.01, 0.01, 0.99)
        .build();
  }

  private static MixedMarkovModelBuilder createTemplateBuilder(int count, List<String> pointers) {
    List<String> sites = IntStream.range(0, count).mapToObj(site -> "x" + site).toList();
    MixedMarkovModelBuilder model = MixedMarkovModel.builder().regular(sites, "0", "1");
    sites.forEach(
        site -> model.clique(site).weights(1 - BACKGROUND_PROBABILITY, BACKGROUND_PROBABILITY));
    for (String pointer : pointers) {
      model
          .address(pointer, sites)
          .clique("*" + pointer)
          .weights(
              (1 - TEMPLATE_PROBABILITY) / (1 - BACKGROUND_PROBABILITY),
              TEMPLATE_PROBABILITY / BACKGROUND_PROBABILITY);
    }
    return model;
  }
}

package org.example.extensions;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.bdmrf.data.Table;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.family.Moments;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.bdmrf.testkit.FamilyContract;
import org.junit.jupiter.api.Test;

class VonMisesTest extends FamilyContract {
  private final Family family = provider().create(FamilyOptions.NONE);

  @Override
  protected FamilyProvider provider() {
    return Plugins.load().family("von-mises");
  }

  /** R's log(2 * pi * besselI(5, 0)). */
  @Test
  void hasTheBesselFunctionAsItsPartition() {
    assertEquals(5.14255884223, Moments.at(family, 3, 4).logPartition()[0], 1e-9);
  }

  /** The child follows a uniform parent, so many errors cross the cut at ±π. */
  @Test
  void predictsOnTheCircle() {
    Model truth =
        Model.builder()
            .block("parents")
            .variable("x", family)
            .block("children", "parents")
            .variable("y", family)
            .term(5, new Member("x", 0), new Member("y", 0))
            .term(5, new Member("x", 1), new Member("y", 1))
            .build();
    Table table = new Simulator(truth, SimulationSettings.DEFAULT).draw(600, Engine.sequential());

    Fit fit = new Learner().fit(Dataset.of(truth.graph(), table));

    assertEquals(List.of("x"), fit.edges().stream().map(edge -> edge.from()).toList());
    // The mean cosine of the error, besselI(5, 1) / besselI(5, 0).
    assertEquals(0.893, Predictor.of(fit.model(), table).predict("y").predictability(), 0.02);
  }
}

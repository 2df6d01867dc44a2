package org.bdmrf.mixedmarkov;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.relaxation.SweepCost;
import org.junit.jupiter.api.Test;

class SweepCostTest {
  @Test
  void onlyCouplingZerosRequireBlockMoves() {
    assertThat(estimateBlockMoveCost(0, 0, 0, 0, 1, 2, 0, 2, 1)).isZero();
    assertThat(estimateBlockMoveCost(0, 0, 0, 0, 1, 0, 0, 0, 1)).isPositive();
  }

  private static double estimateBlockMoveCost(double... weights) {
    MixedMarkovModel model =
        MixedMarkovModel.builder()
            .regular(List.of("A", "B"), "never", "off", "on")
            .clique("A", "B")
            .weights(weights)
            .build();
    return SweepCost.of(model.prior()).blockMoves();
  }
}

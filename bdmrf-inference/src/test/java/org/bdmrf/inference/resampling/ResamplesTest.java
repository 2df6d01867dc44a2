package org.bdmrf.inference.resampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.model.RowWeights;
import org.bdmrf.task.Seeds;
import org.junit.jupiter.api.Test;

class ResamplesTest {
  @Test
  void aBootstrapSampleOmitsAboutOneRowInE() {
    int[] copies = new Resamples.BootstrapSamples(20_000, 1, 1).copies(0);

    assertThat(Arrays.stream(copies).sum()).isEqualTo(20_000);
    assertThat(Arrays.stream(copies).filter(copy -> copy == 0).count() / 20_000.0)
        .isCloseTo(1 / Math.E, within(0.01));
  }

  @Test
  void caseDropsKeepTheComplementOfEachFraction() {
    Resamples drops = new Resamples.CaseDrops(200, List.of(0.05, 0.75), 2, 1);

    assertThat(IntStream.range(0, drops.count()).map(i -> Arrays.stream(drops.copies(i)).sum()))
        .containsExactly(190, 190, 50, 50);
    assertThat(drops.copies(2)).isNotEqualTo(drops.copies(3));
  }

  @Test
  void aPermutationPreservesGroupSizes() {
    int[] labels = {0, 0, 0, 0, 1, 1, 2, 2, 2};
    Resamples permutations =
        new Resamples.Permutations(new GroupLabeling.Independent(labels, 3), 2, 1);

    assertThat(IntStream.range(3, 6).map(i -> Arrays.stream(permutations.copies(i)).sum()))
        .containsExactly(4, 2, 3);
    for (int row = 0; row < labels.length; row++) {
      int own = row;
      assertThat(IntStream.range(3, 6).map(i -> permutations.copies(i)[own]).sum()).isOne();
    }
  }

  @Test
  void aSubjectsRowsInOneGroupMoveTogether() {
    GroupLabeling paired =
        new GroupLabeling.BySubject(
            new int[] {0, 0, 1, 1, 1, 0},
            2,
            List.of(new int[] {0, 1, 2}),
            List.of(new int[] {3, 4}, new int[] {5}));

    assertThat(
            IntStream.range(0, 30)
                .mapToObj(seed -> Arrays.toString(paired.shuffled(Seeds.stream(seed)).labels())))
        .containsOnly(
            "[0, 0, 1, 1, 1, 0]", "[1, 1, 0, 1, 1, 0]", "[0, 0, 1, 0, 0, 1]", "[1, 1, 0, 0, 0, 1]");
  }

  @Test
  void frequenciesAreResampledOneCaseAtATime() {
    Cases cases = new Cases(RowWeights.frequencies(new double[] {3, 0, 1}));
    RowWeights weights = cases.weights(new int[] {1, 0, 0, 3});

    assertThat(weights.values()).containsExactly(1, 0, 3);
    assertThat(weights.sampleSize()).isEqualTo(4);
  }

  @Test
  void surveyWeightsStayWithTheirRows() {
    Cases cases = new Cases(RowWeights.importance(new double[] {3, 0, 1, 2}));
    RowWeights weights = cases.weights(new int[] {2, 1, 0});

    assertThat(weights.values()).containsExactly(6, 0, 1, 0);
    assertThat(weights.sampleSize()).isCloseTo(49.0 / (9 + 9 + 1), within(1e-12));
  }
}

package org.bdmrf.inference.selection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.bdmrf.family.Signs;
import org.junit.jupiter.api.Test;

class StepwiseSearchTest {
  /** One term, which has z = 5 outside the model and z = 1 inside it. */
  private static final class CyclingModel implements StepwiseModel<String> {
    private boolean isPresent;

    @Override
    public boolean contains(String term) {
      return isPresent;
    }

    @Override
    public void set(String term, boolean present) {
      isPresent = present;
    }

    @Override
    public int[] getNodes(String term) {
      return new int[] {0};
    }

    @Override
    public List<TermTest<String>> test(BitSet outdated, double minZScore) {
      return List.of(TermTest.of("term", isPresent ? 1 : 5, 1, 1, Signs.ANY));
    }
  }

  /** Of a million hypotheses, 3,000 have z-scores from 3.5 to 6.5, and the rest z = 0. */
  @Test
  void aGrowingCapacityFindsTheTermsOfExactTests() {
    Set<Integer> present = new HashSet<>();
    StepwiseModel<Integer> model =
        new StepwiseModel<>() {
          @Override
          public boolean contains(Integer term) {
            return present.contains(term);
          }

          @Override
          public void set(Integer term, boolean isPresent) {
            if (isPresent) {
              present.add(term);
            } else {
              present.remove(term);
            }
          }

          @Override
          public int[] getNodes(Integer term) {
            return new int[] {term % 300};
          }

          @Override
          public List<TermTest<Integer>> test(BitSet outdated, double minZScore) {
            return IntStream.range(0, 3000)
                .mapToObj(term -> TermTest.of(term, 6.5 - term / 1000.0, 1, 1, Signs.ANY))
                .filter(test -> test.zScore() >= minZScore || contains(test.term()))
                .toList();
          }
        };
    Set<Integer> expected =
        new StepwiseSearch<>(model, 300, 1e6).run(0.05, 1000).selected().keySet();
    present.clear();
    assertThat(
            new StepwiseSearch<>(model, 300, 1e6)
                .runWithGrowingCapacity(0.05, 1000)
                .selected()
                .keySet())
        .hasSizeGreaterThan(2500)
        .isEqualTo(expected);
  }

  @Test
  void aCyclingTermThatIsLeftOutHasTheQValueOfItsWeakerTest() {
    StepwiseSearch.Result<String> result =
        new StepwiseSearch<>(new CyclingModel(), 1, 1).run(0.05, 1);
    assertThat(result.selected()).isEmpty();
    assertThat(result.qValues()[0]).isBetween(0.317, 0.318);
  }
}

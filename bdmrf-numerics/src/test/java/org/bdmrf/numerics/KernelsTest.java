package org.bdmrf.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.bdmrf.estimation.Design;
import org.junit.jupiter.api.Test;

class KernelsTest {
  private static final List<Kernels> IMPLEMENTATIONS =
      List.of(new ScalarKernels(), Kernels.selectFastest());

  @Test
  void selectsVectorKernelsWhereTheProcessorSupportsThem() {
    assumeTrue(Kernels.FORCED_BITS != 0, "bdmrf.vectorBits forces the scalar kernels");
    assumeTrue(VectorKernels.isNative(), "this processor has no fused vector multiply-add");
    assertThat(Kernels.selectFastest()).isInstanceOf(VectorKernels.class);
  }

  @Property(tries = 60, seed = "1")
  void productsMatchPlainSums(
      @ForAll @IntRange(min = 1, max = 40) int vectors,
      @ForAll @IntRange(min = 1, max = 9) int leftCount,
      @ForAll @IntRange(min = 1, max = 5) int rightCount) {
    Random random = new Random(vectors);
    float[][] columns = columns(12, vectors * Design.LANES, random);
    float[][] right = columns(rightCount, vectors * Design.LANES, random);
    int[] indexes = random.ints(leftCount, 0, columns.length).toArray();
    for (Kernels kernels : IMPLEMENTATIONS) {
      double[][] result = new double[rightCount][leftCount];
      result[0][0] = 1;
      kernels.addProducts(columns, indexes, leftCount, right, rightCount, result);
      for (int r = 0; r < rightCount; r++) {
        for (int l = 0; l < leftCount; l++) {
          double expected = r + l == 0 ? 1 : 0;
          for (int i = 0; i < right[r].length; i++) {
            expected += (double) right[r][i] * columns[indexes[l]][i];
          }
          assertThat(result[r][l]).isCloseTo(expected, within(1e-4));
          assertThat(kernels.computeDotProduct(right[r], columns[indexes[l]]))
              .isCloseTo(expected - (r + l == 0 ? 1 : 0), within(1e-4));
        }
      }
    }
  }

  @Property(tries = 60, seed = "2")
  void combinationsMatchPlainSums(
      @ForAll @IntRange(min = 1, max = 10) int vectors, @ForAll @IntRange(max = 11) int count) {
    Random random = new Random(count);
    int length = vectors * Design.LANES;
    float[][] columns = columns(12, length + Design.LANES, random);
    float[] scales = columns(1, count, random)[0];
    int[] indexes = random.ints(count, 0, columns.length).toArray();
    for (Kernels kernels : IMPLEMENTATIONS) {
      float[] target = Arrays.copyOf(columns[0], length);
      kernels.addCombination(columns, indexes, scales, count, target);
      for (int i = 0; i < target.length; i++) {
        double expected = columns[0][i];
        for (int j = 0; j < count; j++) {
          expected += (double) scales[j] * columns[indexes[j]][i];
        }
        assertThat((double) target[i]).isCloseTo(expected, within(1e-5));
      }
    }
  }

  private static float[][] columns(int count, int length, Random random) {
    float[][] columns = new float[count][length];
    for (float[] column : columns) {
      for (int i = 0; i < length; i++) {
        column[i] = (float) random.nextGaussian();
      }
    }
    return columns;
  }
}

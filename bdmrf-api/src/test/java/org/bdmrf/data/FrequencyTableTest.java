package org.bdmrf.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrequencyTableTest {
  @ParameterizedTest
  @ValueSource(doubles = {2, 255, 256, -1, 0.5})
  void countsAndFindsValuesWhetherOrNotTheyAreSmallAndWhole(double odd) {
    double[] cells = {7, 1, Double.NaN, odd, -0.0, 1, 0, 1};
    Map<Double, Integer> expected = new TreeMap<>(Map.of(0.0, 2, 1.0, 3, 7.0, 1, odd, 1));
    FrequencyTable table = FrequencyTable.of(cells);
    assertThat(Arrays.stream(table.values())).containsExactlyElementsOf(expected.keySet());
    assertThat(Arrays.stream(table.counts()).mapToInt(count -> (int) count))
        .containsExactlyElementsOf(expected.values());
    expected.keySet().forEach(x -> assertThat(table.values()[table.indexOf(x)]).isEqualTo(x));
    assertThat(table.indexOf(1.5)).isNegative();
  }

  @Test
  void theFloorIndexAgreesWithALinearSearch() {
    for (int length = 1; length <= 9; length++) {
      double[] values = IntStream.range(0, length).mapToDouble(i -> 2 * i).toArray();
      for (int value = -1; value <= 2 * length; value++) {
        assertThat(FrequencyTable.findFloorIndex(values, value))
            .isEqualTo(Math.clamp(value / 2, 0, length - 1));
      }
    }
  }
}

package org.bdmrf.inference.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class QValuesTest {
  @Test
  void evenlyRisingEvidenceGetsBenjaminiAndHochbergsValues() {
    double[] q = QValues.of(new double[] {0.001, 0.008, 0.039, 0.041, 0.042}, 10);
    assertThat(q).containsExactly(new double[] {0.01, 0.04, 0.084, 0.084, 0.084}, within(1e-12));
  }

  @Test
  void theLocalRateRejectsOneWeakEdgeAmongManyStrongOnes() {
    double[] pValues = new double[101];
    pValues[100] = 0.002;
    // Among 1,000 pairs, two p-values this small are expected by chance, and one was found.
    assertThat(QValues.of(pValues, 1000)[100]).isCloseTo(0.2, within(1e-12));
    assertThat(QValues.of(pValues, 1000)[99]).isZero();
  }
}

package org.bdmrf.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SerializedValueTest {
  @Test
  void holdsAValueOfSeveralPieces() {
    double[] values = new Random(1).doubles(1_300_000).toArray();
    double[] opened = new SerializedValue<>(values).deserialize(getClass().getClassLoader());
    assertThat(Arrays.mismatch(opened, values)).isEqualTo(-1);
  }

  @Test
  void namesAClassThatIsNotSerializable() {
    assertThatThrownBy(() -> new SerializedValue<>(List.of(this)))
        .hasMessageContaining("SerializedValueTest");
  }
}

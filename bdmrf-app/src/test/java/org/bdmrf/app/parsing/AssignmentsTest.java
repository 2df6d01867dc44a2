package org.bdmrf.app.parsing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bdmrf.data.Setting;
import org.junit.jupiter.api.Test;

class AssignmentsTest {
  @Test
  void namesAndValuesMayHoldTheSignAndBeSpacedFromIt() {
    assertThat(parse("age>=65 = yes", "dose=>=10", "dose= >=10", "typo=a=b"))
        .isEqualTo(Map.of("age>=65", "yes", "dose", ">=10", "typo", "a=b"));
  }

  @Test
  void aMissingSignOrASecondValueIsRejected() {
    assertThatThrownBy(() -> parse("dose")).hasMessageContaining("NAME=VALUE");
    assertThatThrownBy(() -> parse("dose=1", "dose=2")).hasMessageContaining("both '1' and '2'");
  }

  private static Map<String, String> parse(String... arguments) {
    return Assignments.parse(
        Setting.CONDITIONS, List.of(arguments), Set.of("age>=65", "dose")::contains);
  }
}

package org.bdmrf.inference.structure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bdmrf.inference.conditional.Families.named;

import java.util.List;
import org.bdmrf.model.Model;
import org.junit.jupiter.api.Test;

class MarkovStructureTest {
  /** a → c – d ← b. */
  private final MarkovStructure structure =
      new MarkovStructure(
          Model.builder()
              .block("one")
              .variable("a", named("ising"))
              .variable("b", named("ising"))
              .block("two", "one")
              .variable("c", named("ising"))
              .variable("d", named("ising"))
              .term(1, "a", "c")
              .term(1, "c", "d")
              .term(1, "b", "d")
              .build());

  @Test
  void parentsOfLinkedChildrenAreMarried() {
    assertThat(structure.skeleton())
        .containsExactly(
            new MarkovStructure.Link("a", "c", true),
            new MarkovStructure.Link("b", "d", true),
            new MarkovStructure.Link("c", "d", false));
    assertThat(structure.moralGraph())
        .hasSize(4)
        .contains(new MarkovStructure.Link("a", "b", false));
    assertThat(structure.findBlanket("a")).containsExactly("b", "c");
  }

  @Test
  void aKnownChildLinksItsParents() {
    assertThat(structure.isIndependent(List.of("a"), List.of("b"), List.of())).isTrue();
    assertThat(structure.isIndependent(List.of("a"), List.of("b"), List.of("c", "d"))).isFalse();
    assertThat(structure.isIndependent(List.of("a"), List.of("d"), List.of("c"))).isFalse();
    assertThat(structure.isIndependent(List.of("a"), List.of("d"), List.of("b", "c"))).isTrue();
  }
}

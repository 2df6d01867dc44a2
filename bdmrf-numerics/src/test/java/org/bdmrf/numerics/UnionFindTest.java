package org.bdmrf.numerics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class UnionFindTest {
  @Test
  void partitionsByTransitiveUnions() {
    UnionFind sets = new UnionFind();
    sets.union(7, 4);
    sets.union(2, 9);
    sets.union(9, 7);
    sets.union(3, 5);
    assertThat(sets.partition(List.of(9, 3, 8, 4, 5, 2), element -> element))
        .containsExactly(List.of(9, 4, 2), List.of(3, 5), List.of(8));
  }
}

package org.bdmrf.inference.interaction;

import java.util.List;
import org.bdmrf.inference.moderation.HigherOrderTerm;

/** Numbers the combinations of some factors' components, with the last changing fastest. */
record TensorIndex(List<HigherOrderTerm.Multiplicand> factors) {
  int size() {
    return stride(-1);
  }

  /** One factor's component in a combination. */
  int getComponent(int index, int position) {
    return index % stride(position - 1) / stride(position);
  }

  /** A combination's number among those of the other factors. */
  int getIndexWithout(int index, int position) {
    return index / stride(position - 1) * stride(position) + index % stride(position);
  }

  private int stride(int position) {
    int stride = 1;
    for (HigherOrderTerm.Multiplicand later : factors.subList(position + 1, factors.size())) {
      stride *= later.mean().length;
    }
    return stride;
  }
}

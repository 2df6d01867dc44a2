package org.bdmrf.selection;

import java.io.Serializable;
import org.bdmrf.plugin.Plugin;

/**
 * A method that selects the edges of a graph. Weights, the joint model, resampling and reports are
 * built on its result.
 *
 * <p>A selector is an immutable value: threads share it, a cluster receives it, and its serialized
 * form identifies its settings in a checkpoint. A record with a constructor without arguments
 * suits.
 */
public interface GraphSelector extends Plugin, Serializable {
  /** Selects a graph, as a function of the request alone. */
  SelectedGraph select(SelectionRequest request);

  /**
   * This selector with the options of {@code NAME:key=value}.
   *
   * @throws org.bdmrf.data.InputException if an option is unknown or invalid
   */
  default GraphSelector withOptions(SelectorOptions options) {
    options.requireOnly();
    return this;
  }

  /**
   * Whether the selector tests each pair as a whole, instead of joining two penalized regressions.
   * The edge rule then does not apply, and the design holds the ordinal scores that suit tests.
   */
  default boolean testsPairs() {
    return false;
  }
}

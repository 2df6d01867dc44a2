package org.bdmrf.inference.sampling;

import java.io.Serializable;
import org.bdmrf.inference.conditional.Energy;
import org.bdmrf.inference.exact.ClosedForm;
import org.jspecify.annotations.Nullable;

/**
 * A component with its distribution given its parents.
 *
 * @param form null if there is no closed form
 * @param draw draws all its variables, whether observed or not
 * @param energy the sum of its terms and pointers
 */
record PlannedComponent(
    SamplingComponent component, @Nullable ClosedForm form, SamplingStep draw, Energy energy)
    implements Serializable {
  /** The same variables under other evidence. */
  PlannedComponent withComponent(SamplingComponent other) {
    return new PlannedComponent(other, form, draw, energy);
  }
}

package org.bdmrf.inference.sampling;

/** One way to draw a set of variables. {@link SamplingPlanner} tries several, in order of cost. */
@FunctionalInterface
interface SamplingStrategy {
  /** A plan, or the reason why the strategy does not apply. */
  sealed interface PlanningResult permits SamplingPlan, Rejection {}

  /** A tuned step, with the values that {@link Simulator.ComponentSummary} reports. */
  record SamplingPlan(SamplingStep step, String name, int burnIn, int sweeps)
      implements PlanningResult {}

  PlanningResult createPlan();
}

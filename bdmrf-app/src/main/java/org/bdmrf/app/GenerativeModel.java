package org.bdmrf.app;

/** The operations that both kinds of model have. */
public sealed interface GenerativeModel permits BlockModel, MixedModel {
  boolean hasVariable(String name);

  int countPointers();

  /**
   * Returns a sentence that says that the model normalizes.
   *
   * @throws org.bdmrf.data.InputException with the reasons, if it does not or that is undecided
   */
  String checkNormalizability();

  /** Draws independent rows. */
  TableResult simulate(SimulationRequest request);
}

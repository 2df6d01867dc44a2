package org.bdmrf.mixedmarkov.elimination;

/** A configuration of a factor graph, with its log weight after any variables are summed. */
public record ScoredStates(int[] states, double logWeight) {
  /** This one in a tie. */
  public ScoredStates selectBetter(ScoredStates other) {
    return other.logWeight > logWeight ? other : this;
  }
}

package org.bdmrf.mixedmarkov.relaxation;

import java.util.random.RandomGenerator;
import org.bdmrf.mixedmarkov.model.Posterior;

/**
 * Runs that change the temperature. Zeros are softened, so a chain at high temperature can cross
 * them.
 */
public final class Annealing {
  private static final double INITIAL_BETA = 0.03;
  private static final double FINAL_BETA = 30;

  private final BoundModel model;
  private final SiteUpdate update;
  private final PointerMoves pointers;
  private final RandomGenerator random;

  public Annealing(Posterior posterior, RandomGenerator random) {
    this.random = random;
    model = new BoundModel(posterior);
    update = new SiteUpdate(model);
    pointers = new PointerMoves(model, random);
  }

  /**
   * Simulated annealing from a dispersed start, then Besag's iterated conditional modes from the
   * best configuration seen. With no sweeps, that is ICM alone.
   */
  public int[] findMode(int sweeps) {
    DispersedStart.initializeState(model, update, random);
    int[] best = model.state.copy();
    double bestWeight = model.logWeight();
    for (int sweep = 1; sweep <= sweeps; sweep++) {
      sweep(INITIAL_BETA * Math.pow(FINAL_BETA / INITIAL_BETA, (double) sweep / sweeps));
      double weight = model.logWeight();
      if (weight > bestWeight) {
        bestWeight = weight;
        best = model.state.copy();
      }
    }
    model.state.setAll(best);
    for (boolean improved = true; improved; ) {
      improved = false;
      for (int variable : model.free) {
        improved |= update.maximize(variable);
      }
    }
    return model.state.copy();
  }

  /**
   * The log of one unbiased estimate of the partition function, by Neal's annealed importance
   * sampling from the uniform distribution. The last step restores the zeros.
   */
  public double logImportanceWeight(int sweeps) {
    model.randomizeState(random);
    double logWeight = 0;
    for (int variable : model.free) {
      logWeight += Math.log(model.sizes[variable]);
    }
    double beta = 0;
    for (int sweep = 1; sweep <= sweeps; sweep++) {
      // Short first steps, since the weights vary most at high temperature.
      double next = Math.pow((double) sweep / sweeps, 2);
      logWeight += (next - beta) * model.softLogWeight();
      beta = next;
      sweep(beta);
    }
    return logWeight + model.logWeight() - model.softLogWeight();
  }

  private void sweep(double beta) {
    for (int variable : model.free) {
      update.drawTempered(variable, beta, random);
    }
    pointers.sweepTempered(beta);
  }
}

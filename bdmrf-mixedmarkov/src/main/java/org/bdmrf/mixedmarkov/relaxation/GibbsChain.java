package org.bdmrf.mixedmarkov.relaxation;

import java.util.random.RandomGenerator;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.sampling.Chain;

/** Single-site updates, then the block moves that the model's constraints require. */
final class GibbsChain implements Chain {
  private final int[] free;
  private final int[] values;
  private final boolean randomScan;
  private final RandomGenerator random;
  private final ConditionalTables sites;
  private final ClusterMove clusters;
  private final PointerMoves pointers;
  private final ConstraintMove constraints;

  GibbsChain(Posterior posterior, boolean randomScan, RandomGenerator random) {
    this.randomScan = randomScan;
    this.random = random;
    BoundModel model = new BoundModel(posterior);
    free = model.free;
    values = model.state.values;
    SiteUpdate update = new SiteUpdate(model);
    sites = new ConditionalTables(model, update);
    DispersedStart.initializeState(model, update, random);
    clusters = new ClusterMove(model, random);
    pointers = new PointerMoves(model, random);
    constraints = new ConstraintMove(model, random);
  }

  @Override
  public void sweep() {
    visitSites();
    clusters.sweep();
    pointers.sweep();
    constraints.sweep();
  }

  private void visitSites() {
    for (int visit = 0; visit < free.length; visit++) {
      sites.draw(free[randomScan ? random.nextInt(free.length) : visit], random);
    }
  }

  @Override
  public double value(int variable) {
    return values[variable];
  }
}

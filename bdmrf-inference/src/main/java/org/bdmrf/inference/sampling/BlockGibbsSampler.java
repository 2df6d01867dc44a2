package org.bdmrf.inference.sampling;

import java.io.Serializable;
import java.util.random.RandomGenerator;
import org.bdmrf.sampling.Chain;
import org.bdmrf.sampling.Sampler;

/** Draws linked Gaussians together, and every other variable from its node-conditional. */
public record BlockGibbsSampler() implements Sampler<BlockTarget>, Serializable {
  public static final String NAME = "gibbs";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String description() {
    return "Block-directed models: exact draws where they exist, and otherwise Gibbs sampling";
  }

  @Override
  public Class<BlockTarget> target() {
    return BlockTarget.class;
  }

  @Override
  public Chain start(BlockTarget target, RandomGenerator random) {
    target.disperse(random);
    return new StateChain(target.state(), () -> target.partition().sweep(target.state(), random));
  }
}

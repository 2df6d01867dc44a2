package org.bdmrf.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.sampling.Chain;
import org.bdmrf.sampling.Sampler;
import org.bdmrf.task.Seeds;
import org.junit.jupiter.api.Test;

/**
 * What every sampler must satisfy. Extend {@link BlockSamplerContract} or {@link
 * MixedMarkovSamplerContract}, which bring their own targets.
 *
 * @param <T> what the sampler draws from
 */
public abstract class SamplerContract<T> {
  private static final int CHAINS = 40;
  private static final int WARM_UP = 200;
  private static final int SWEEPS = 1000;
  private static final double STANDARD_ERRORS = 6;

  /** An event this rare may go unseen, and then has no standard error. */
  private static final double RARE = 10.0 / (CHAINS * SWEEPS);

  /** Chains that stick where they start have a standard error far above this. */
  private static final double LARGEST_ERROR = 0.02;

  /** For subclasses. */
  protected SamplerContract() {}

  protected abstract Sampler<T> sampler();

  protected abstract List<KnownTarget<T>> targets();

  /** The standard error comes from the spread between chains, so autocorrelation is allowed for. */
  @Test
  public void averagesMatchExactExpectations() {
    for (KnownTarget<T> known : targets()) {
      List<double[]> chains =
          IntStream.range(0, CHAINS).mapToObj(chain -> averages(known, chain)).toList();
      for (int i = 0; i < known.expectations().size(); i++) {
        int index = i;
        KnownTarget.Expectation exact = known.expectations().get(i);
        double[] averages = chains.stream().mapToDouble(chain -> chain[index]).toArray();
        double mean = Arrays.stream(averages).sum() / CHAINS;
        double squares = Arrays.stream(averages).map(x -> (x - mean) * (x - mean)).sum();
        double error = Math.sqrt(squares / (CHAINS - 1) / CHAINS);
        String what = known.name() + ": " + exact.name();
        assertEquals(exact.mean(), mean, STANDARD_ERRORS * error + RARE, what);
        assertTrue(
            error < LARGEST_ERROR * Math.max(1, Math.abs(mean)), what + ": the chains do not mix");
      }
    }
  }

  /** Chains run side by side in several threads, so they may share no state. */
  @Test
  public void aChainDependsOnItsGeneratorAlone() {
    ContractAssertions.assertWellNamed(sampler());
    Sampler<T> sampler = sampler();
    for (KnownTarget<T> known : targets()) {
      Chain first = start(sampler, known, 0);
      Chain other = start(sampler, known, 1);
      Chain twin = start(sampler, known, 0);
      for (int sweep = 0; sweep < 50; sweep++) {
        first.sweep();
        List<Double> expected = state(known, first);
        other.sweep();
        twin.sweep();
        assertEquals(expected, state(known, twin), known.name() + ": chains of the same seed");
      }
    }
  }

  /** R-hat can expose a stuck sampler only if its chains start apart. */
  @Test
  public void chainsStartAtDispersedPoints() {
    for (KnownTarget<T> known : targets()) {
      long starts =
          IntStream.range(0, CHAINS)
              .mapToObj(chain -> state(known, start(sampler(), known, chain)))
              .distinct()
              .count();
      assertTrue(starts > 1, known.name() + ": every chain starts at the same point");
    }
  }

  private double[] averages(KnownTarget<T> known, int index) {
    Chain chain = start(sampler(), known, index);
    double[] averages = new double[known.expectations().size()];
    for (int sweep = -WARM_UP; sweep < SWEEPS; sweep++) {
      chain.sweep();
      for (int i = 0; sweep >= 0 && i < averages.length; i++) {
        averages[i] += known.expectations().get(i).function().applyAsDouble(chain) / SWEEPS;
      }
    }
    return averages;
  }

  private Chain start(Sampler<T> sampler, KnownTarget<T> known, int chain) {
    return sampler.start(known.target().get(), Seeds.stream(Seeds.DEFAULT, chain));
  }

  private List<Double> state(KnownTarget<T> known, Chain chain) {
    return IntStream.range(0, known.variables()).mapToObj(chain::value).toList();
  }
}

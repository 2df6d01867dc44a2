package org.bdmrf.families.counts;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bdmrf.families.tabulated.EnumeratedFamily;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.Support;

/** A truncated Poisson whose base measure, in place of 1/x!, is a weight for each count. */
final class WeightedCounts extends EnumeratedFamily {
  WeightedCounts(double[] weights) {
    super(new Support.Grades(listCounts(weights)), listCounts(weights), weights);
  }

  @Override
  public String name() {
    return TruncatedPoisson.NAME;
  }

  @Override
  public FamilyOptions options() {
    return FamilyOptions.NONE
        .with(TruncatedPoisson.MAX, weights.length - 1.0)
        .with(TruncatedPoisson.WEIGHTS, Arrays.stream(weights).boxed().toList());
  }

  @Override
  public Support support() {
    return new Support.Counts(weights.length - 1);
  }

  private static double[] listCounts(double[] weights) {
    return IntStream.range(0, weights.length).asDoubleStream().toArray();
  }
}

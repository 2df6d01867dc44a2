package org.example.binomial;

import java.util.Set;
import org.bdmrf.family.BoundedCounts;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.FamilyProvider;

/** Successes in a number of trials, each with log odds eta. A genotype is two trials. */
public final class BinomialProvider implements FamilyProvider {
  @Override
  public String name() {
    return "binomial";
  }

  @Override
  public Set<String> optionNames() {
    return Set.of("trials");
  }

  @Override
  public Family create(FamilyOptions options) {
    int trials = options.wholeNumber("trials", 1, BoundedCounts.LARGEST_MAXIMUM);
    return new BoundedCounts(name(), options, trials, x -> (trials - x) / (x + 1.0));
  }

  @Override
  public Family estimate(ColumnProfile column, FamilyOptions given) {
    double largest = Math.max(1, Math.ceil(column.largest()));
    return create(given.has("trials") ? given : given.with("trials", largest));
  }
}

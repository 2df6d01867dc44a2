import org.jspecify.annotations.NullMarked;

/** The built-in exponential families. */
@NullMarked
module org.bdmrf.families {
  requires org.apache.commons.numbers.gamma;
  requires org.bdmrf.api;
  requires org.bdmrf.numerics;

  provides org.bdmrf.family.FamilyProvider with
      org.bdmrf.families.finite.Binary.BernoulliProvider,
      org.bdmrf.families.finite.Binary.IsingProvider,
      org.bdmrf.families.finite.Categorical.Provider,
      org.bdmrf.families.finite.OrdinalProvider,
      org.bdmrf.families.continuous.Gaussian.Provider,
      org.bdmrf.families.continuous.Gamma.ExponentialProvider,
      org.bdmrf.families.continuous.Gamma.Provider,
      org.bdmrf.families.continuous.Beta.Provider,
      org.bdmrf.families.counts.Poisson.Provider,
      org.bdmrf.families.counts.TruncatedPoisson.Provider,
      org.bdmrf.families.counts.SublinearPoisson.Provider,
      org.bdmrf.families.counts.NegativeBinomial.Provider,
      org.bdmrf.families.counts.Hurdle.Provider,
      org.bdmrf.families.survival.ProportionalHazards.Provider;
  provides org.bdmrf.family.TransformProvider with
      org.bdmrf.families.column.TransformProviders.IdentityProvider,
      org.bdmrf.families.column.TransformProviders.LogarithmProvider,
      org.bdmrf.families.column.TransformProviders.NormalScoresProvider;
}

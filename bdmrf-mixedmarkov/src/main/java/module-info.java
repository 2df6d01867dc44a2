import org.jspecify.annotations.NullMarked;

/** Mixed Markov models with address variables. */
@NullMarked
module org.bdmrf.mixedmarkov {
  requires transitive org.bdmrf.api;
  requires org.bdmrf.numerics;

  exports org.bdmrf.mixedmarkov.examples;
  exports org.bdmrf.mixedmarkov.graph;
  exports org.bdmrf.mixedmarkov.learning;
  exports org.bdmrf.mixedmarkov.model;
  exports org.bdmrf.mixedmarkov.query;
  exports org.bdmrf.mixedmarkov.result;
  exports org.bdmrf.mixedmarkov.sampled;

  provides org.bdmrf.sampling.Sampler with
      org.bdmrf.mixedmarkov.relaxation.GibbsSampler,
      org.bdmrf.mixedmarkov.relaxation.RandomScanSampler;
}

import org.jspecify.annotations.NullMarked;

/** Learning, checking, sampling and querying block-directed Markov random fields. */
@NullMarked
module org.bdmrf.inference {
  requires transitive org.bdmrf.api;
  requires commons.math3;
  requires org.apache.commons.numbers.gamma;
  requires org.bdmrf.numerics;

  exports org.bdmrf.inference.analysis;
  exports org.bdmrf.inference.bootstrap;
  exports org.bdmrf.inference.checkpoint;
  exports org.bdmrf.inference.comparison;
  exports org.bdmrf.inference.conditional;
  exports org.bdmrf.inference.factors;
  exports org.bdmrf.inference.goodness;
  exports org.bdmrf.inference.learning;
  exports org.bdmrf.inference.moderation;
  exports org.bdmrf.inference.network;
  exports org.bdmrf.inference.normalizability;
  exports org.bdmrf.inference.order;
  exports org.bdmrf.inference.power;
  exports org.bdmrf.inference.prediction;
  exports org.bdmrf.inference.preparation;
  exports org.bdmrf.inference.query;
  exports org.bdmrf.inference.recovery;
  exports org.bdmrf.inference.result;
  exports org.bdmrf.inference.sampling;
  exports org.bdmrf.inference.settings;
  exports org.bdmrf.inference.specification;
  exports org.bdmrf.inference.structure;
  exports org.bdmrf.inference.time;

  provides org.bdmrf.estimation.Estimator with
      org.bdmrf.inference.solver.LassoEstimator;
  provides org.bdmrf.sampling.Sampler with
      org.bdmrf.inference.sampling.BlockGibbsSampler;
  provides org.bdmrf.selection.GraphSelector with
      org.bdmrf.inference.settings.Selection.Fdr,
      org.bdmrf.inference.settings.Selection.Ebic,
      org.bdmrf.inference.settings.Selection.CrossValidation,
      org.bdmrf.inference.settings.Selection.Stars,
      org.bdmrf.inference.settings.Selection.Fixed;
}

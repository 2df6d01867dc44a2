import org.jspecify.annotations.NullMarked;

/** The plugin interfaces, and the data and model types that they share. */
@NullMarked
module org.bdmrf.api {
  requires transitive org.jspecify;

  exports org.bdmrf.data;
  exports org.bdmrf.estimation;
  exports org.bdmrf.family;
  exports org.bdmrf.format;
  exports org.bdmrf.function;
  exports org.bdmrf.model;
  exports org.bdmrf.plugin;
  exports org.bdmrf.registry;
  exports org.bdmrf.sampling;
  exports org.bdmrf.selection;
  exports org.bdmrf.task;

  uses org.bdmrf.estimation.Estimator;
  uses org.bdmrf.family.FamilyProvider;
  uses org.bdmrf.family.TransformProvider;
  uses org.bdmrf.format.TableFormat;
  uses org.bdmrf.function.FunctionProvider;
  uses org.bdmrf.sampling.Sampler;
  uses org.bdmrf.selection.GraphSelector;
  uses org.bdmrf.task.EngineProvider;
}

package org.bdmrf.function;

import java.util.Set;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.plugin.Plugin;

/** Builds the covariate functions of one name, so that model files can name them. */
public interface FunctionProvider extends Plugin {
  /** The options that the function knows. Callers reject any other. */
  default Set<String> optionNames() {
    return Set.of();
  }

  /** The function that a model file describes. It reports this provider's name as its own. */
  CovariateFunction create(FamilyOptions options);
}

package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.family.ReweightableFamily;
import org.bdmrf.inference.assembly.ExpandedTerm;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Variable;

/**
 * What calibration adds to a model's log density.
 *
 * @param weights by the members of each term. A single statistic belongs to the intercept
 * @param logFactors by variable, what is added to the log base measure of each value
 */
record Correction(Map<List<Member>, Double> weights, Map<String, double[]> logFactors) {
  /** A correction that changes nothing yet, and can be added to. */
  Correction() {
    this(new LinkedHashMap<>(), new HashMap<>());
  }

  /** Adds a correction of other variables. */
  void addAll(Correction other) {
    weights.putAll(other.weights);
    logFactors.putAll(other.logFactors);
  }

  Model applyTo(Model model) {
    if (weights.isEmpty() && logFactors.isEmpty()) {
      return model;
    }
    List<Variable> variables = new ArrayList<>(model.graph().variables());
    variables.replaceAll(variable -> {
      double[] increments = logFactors.get(variable.name());
      return increments != null && variable.family() instanceof ReweightableFamily family
          ? new Variable(variable.name(), family.reweight(increments), variable.transform())
          : variable;
    });
    return ExpandedTerm.addAll(model, List.of(new ExpandedTerm(List.of(), weights)))
        .withVariables(variables);
  }
}

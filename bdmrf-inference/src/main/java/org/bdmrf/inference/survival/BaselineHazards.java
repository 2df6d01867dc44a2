package org.bdmrf.inference.survival;

import java.util.ArrayList;
import java.util.List;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.NodeConditional;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.model.Variable;

/** Gives each censored outcome the baseline that its partial likelihood profiled out. */
public final class BaselineHazards {
  private BaselineHazards() {}

  /** Takes data over the model's variables in its order, complete in rows of positive weight. */
  public static Model estimate(Model model, Dataset data) {
    List<Variable> variables = new ArrayList<>(model.graph().variables());
    for (int node = 0; node < variables.size(); node++) {
      if (variables.get(node).family() instanceof CensoredFamily family) {
        double[] weights = data.weights().toRowCounts();
        double[] etas = computeEtas(new Factorization(model), node, data);
        variables.set(
            node,
            new Variable(
                variables.get(node).name(),
                family.estimateBaseline(data.values().get(node), etas, weights)));
      }
    }
    return model.withVariables(variables);
  }

  private static double[] computeEtas(Factorization model, int node, Dataset data) {
    NodeConditional conditional = model.node(node);
    ModelState state = new ModelState(model);
    double[] etas = new double[data.rows()];
    for (int row = 0; row < etas.length; row++) {
      if (data.weights().values()[row] > 0) {
        for (int input : conditional.inputs()) {
          state.set(input, data.values().get(input)[row]);
        }
        etas[row] = conditional.eta(0).evaluate(state.features());
      }
    }
    return etas;
  }
}

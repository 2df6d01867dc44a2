package org.bdmrf.inference.analysis;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.bdmrf.inference.goodness.MomentComparison;
import org.bdmrf.inference.goodness.VariableFit;
import org.bdmrf.inference.prediction.Prediction;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;
import org.bdmrf.task.Task;

/** How well the model describes one variable. */
record NodeAssessment(double predictability, FitCheck check, VariableFit test)
    implements Serializable {
  private static final int VARIABLES_PER_TASK = 16;

  /** Assesses the named variables, in their order. */
  static List<NodeAssessment> of(Model model, Dataset data, List<String> names, Engine engine) {
    List<Batch> tasks = new ArrayList<>();
    for (int first = 0; first < names.size(); first += VARIABLES_PER_TASK) {
      int end = Math.min(names.size(), first + VARIABLES_PER_TASK);
      tasks.add(new Batch(List.copyOf(names.subList(first, end))));
    }
    SharedInput input =
        new SharedInput(
            Predictor.of(model, data),
            data,
            Set.copyOf(data.clusters().lagIndex().listCopyNames()));
    List<NodeAssessment> assessments = new ArrayList<>();
    engine.run("Checking the fit", input, tasks, assessments::addAll);
    return assessments;
  }

  private record SharedInput(Predictor predictor, Dataset data, Set<String> laggedCopies)
      implements Serializable {}

  private record Batch(List<String> names) implements Task<SharedInput, List<NodeAssessment>> {
    @Override
    public List<NodeAssessment> run(SharedInput input) {
      Predictor predictor = input.predictor.slice(new Predictor.Slice(0, input.data.rows()));

      List<NodeAssessment> assessments = new ArrayList<>();
      for (String name : names) {
        Prediction prediction = predictor.predict(name);
        RandomGenerator random = Seeds.stream(Seeds.DEFAULT, name.hashCode());
        FitCheck check = FitCheck.of(prediction, input.data.weights().values(), random);
        VariableFit test =
            input.laggedCopies.contains(name)
                ? VariableFit.untested(name)
                : MomentComparison.testVariable(prediction, input.data);
        assessments.add(new NodeAssessment(prediction.predictability(), check, test));
      }
      return assessments;
    }
  }
}

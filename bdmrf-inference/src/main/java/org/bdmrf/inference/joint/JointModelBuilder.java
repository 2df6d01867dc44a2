package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Message;
import org.bdmrf.data.Spelling;
import org.bdmrf.inference.assembly.ExpandedTerm;
import org.bdmrf.inference.normalizability.Repair;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.task.Engine;

/**
 * Turns estimated node-conditionals into a joint distribution that normalizes, has finite draws,
 * mixes and has the data's means. It never modifies its inputs.
 */
public final class JointModelBuilder {
  /** For each constraint. Calibration's growing steps reach their minimum factor within this. */
  private static final int MAX_ITERATIONS = 40;

  private final Dataset data;
  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private ShrinkableModel model;

  private JointModelBuilder(Model pairwise, List<ExpandedTerm> higherOrder, Dataset data) {
    this.data = data;
    model =
        DomainConstraint.resetInfeasibleIntercepts(ShrinkableModel.of(pairwise, higherOrder, data));
  }

  /**
   * Enforces every constraint, and matches the moments.
   *
   * @param pairwise has terms of two members without functions, whose signs the families allow
   * @param data over the model's variables in its order, and complete in rows of positive weight
   */
  public static JointModel build(
      Model pairwise, List<ExpandedTerm> higherOrder, Dataset data, long seed, Engine engine) {
    JointModelBuilder builder = new JointModelBuilder(pairwise, higherOrder, data);
    builder.enforceAnalyticConstraints();
    Model calibrated = builder.calibrate(seed, engine);
    return new JointModel(calibrated, List.copyOf(builder.diagnostics));
  }

  /**
   * Enforces only the constraints that need no chains. That is enough for every conditional to be
   * defined on new rows, but not for simulation.
   */
  public static Model normalize(Model pairwise, Dataset data) {
    JointModelBuilder builder = new JointModelBuilder(pairwise, List.of(), data);
    builder.enforceAnalyticConstraints();
    return builder.model.toModel();
  }

  /** Each constraint's repairs preserve those before it, and chains need all of them to hold. */
  private void enforceAnalyticConstraints() {
    enforce(current -> Repair.ofPrecisions(current.pairwise()), "among %s", "it normalizes");
    enforce(DomainConstraint::findRepairs, "of %s", "it normalizes");
    enforce(
        OverflowConstraint::findRepairs,
        "from %s to counts",
        "draws stay finite (such a parent's family varies far more than its data; try 'gaussian')");
    enforce(
        ModerationConstraint::findRepairs,
        "of higher-order terms among %s",
        "it normalizes at every value of their moderators");
  }

  private Model calibrate(long seed, Engine engine) {
    Calibration calibration = new Calibration(model.toModel(), data, seed, engine);
    enforce(
        calibration::findRepairs, "of %s within their block", "simulated rows stay near the data");

    calibration.describeUnmatchedMeans().ifPresent(diagnostics::add);
    return calibration.applyTo(model.toModel());
  }

  /**
   * Shrinks the weights that a constraint reports, until it reports none.
   *
   * @param constraint finds the repairs, whose factors refer to the weights at its first call
   * @param subject for the diagnostic: which weights, with {@code %s} for the variables' names
   * @param goal for the diagnostic: what the repairs achieve
   */
  private void enforce(
      Function<ShrinkableModel, List<Repair>> constraint, String subject, String goal) {
    ShrinkableModel initial = model;
    List<Repair> repairs = new ArrayList<>();
    for (int i = 0; i < MAX_ITERATIONS && repairs.addAll(constraint.apply(model)); i++) {
      model = initial.shrink(repairs);
    }
    if (!repairs.isEmpty()) {
      diagnostics.add(describeRepairs(repairs, subject, goal));
    }
  }

  private static Diagnostic describeRepairs(List<Repair> repairs, String subject, String goal) {
    Map<String, Double> factors = new TreeMap<>();
    for (Repair repair : repairs) {
      repair.variables().forEach(name -> factors.merge(name, repair.factor(), Math::min));
    }
    String range =
        Stream.of(Collections.min(factors.values()), Collections.max(factors.values()))
            .map(factor -> String.format(Locale.ROOT, "%.3g", factor))
            .distinct()
            .collect(Collectors.joining(" to "));
    Message weights = Message.of(subject, Spelling.formatNames(List.copyOf(factors.keySet())));
    return Diagnostic.of(
            Diagnostic.Kind.WEIGHTS_SHRUNK,
            "In the joint model, the weights %s were multiplied by %s, so that %s. The edges are as estimated.",
            weights,
            range,
            goal)
        .withVariables(factors.keySet());
  }
}

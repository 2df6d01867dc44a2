package org.bdmrf.mixedmarkov.relaxation;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.data.InputException;
import org.bdmrf.mixedmarkov.constraint.ConstraintSolver;
import org.bdmrf.mixedmarkov.constraint.ConstraintSolver.Outcome;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;
import org.bdmrf.mixedmarkov.exact.ExactInference;
import org.bdmrf.mixedmarkov.exact.Storage;
import org.bdmrf.mixedmarkov.field.ReducedField;
import org.bdmrf.mixedmarkov.model.Posterior;

/**
 * Finds a random configuration of positive weight. It considers only the zeros, so that chains
 * start in unlikely regions too, and a chain that cannot leave one shows up in R-hat.
 */
public final class DispersedStart {
  /** The limit of each kind of search, in cell visits: about two seconds. */
  private static final double MAX_WORK = 2e8;

  /** The measured cost of one factor in a sweep of the local search, in cell visits. */
  private static final int FACTOR_WORK = 10;

  private static final int FIRST_SWEEP_COUNT = 200;
  private static final double VIOLATION_PENALTY = 2.5;

  private final BoundModel model;
  private final SiteUpdate update;
  private final RandomGenerator random;
  private final double maxWork;
  private double solverWork;

  private DispersedStart(
      BoundModel model, SiteUpdate update, RandomGenerator random, double effort) {
    this.model = model;
    this.update = update;
    this.random = random;
    maxWork = effort * MAX_WORK;
  }

  /** Whether such a configuration exists, with {@code effort} times the work of a chain's start. */
  public static Outcome searchConfiguration(
      Posterior posterior, RandomGenerator random, double effort) {
    BoundModel model = new BoundModel(posterior);
    return new DispersedStart(model, new SiteUpdate(model), random, effort).search();
  }

  /** Sets the model's state, or throws an {@link InputException}. */
  static void initializeState(BoundModel model, SiteUpdate update, RandomGenerator random) {
    Outcome outcome = new DispersedStart(model, update, random, 1).search();
    if (outcome == Outcome.UNSATISFIABLE) {
      throw model.posterior.createImpossibleEvidenceError();
    }
    if (outcome == Outcome.UNDECIDED) {
      throw new InputException(
          "The search for a chain's start neither found a configuration of positive weight nor"
              + " proved that none exists. Replace some zeros by small weights.");
    }
  }

  /**
   * A short local search settles most models, and needs no tables. Constraint propagation suits
   * circuits and pedigrees, elimination suits narrow parity constraints, and a long local search
   * suits large random ones.
   */
  private Outcome search() {
    model.randomizeState(random);
    if (searchLocally(FIRST_SWEEP_COUNT)) {
      return Outcome.SATISFIED;
    }
    Outcome outcome =
        ReducedField.of(model.posterior, ExactInference.getMemoryLimit())
            .map(this::searchSystematically)
            .orElse(Outcome.UNDECIDED);
    return outcome == Outcome.UNDECIDED
            && searchLocally(maxWork / FACTOR_WORK / (1 + model.factors.length))
        ? Outcome.SATISFIED
        : outcome;
  }

  private Outcome searchSystematically(ReducedField field) {
    FactorGraph graph = field.graph();
    EliminationOrder order = EliminationOrder.of(graph, new BitSet(), 0);
    int[] states = Arrays.stream(graph.sizes()).map(random::nextInt).toArray();
    Outcome outcome =
        new ConstraintSolver(graph, order.listReversed()).repair(states, this::spendSolverWork);
    if (outcome == Outcome.SATISFIED) {
      model.state.setAll(field.decode(states));
    }
    return outcome != Outcome.UNDECIDED
        ? outcome
        : ExactInference.plan(
                graph,
                order,
                new BitSet(),
                Storage.ALL_MESSAGES,
                ExactInference.getMemoryLimit(),
                maxWork)
            .map(exact -> adoptDraw(exact.drawSamples(1, random, field::decode)))
            .orElse(outcome);
  }

  private Outcome adoptDraw(List<int[]> draws) {
    draws.forEach(model.state::setAll);
    return draws.isEmpty() ? Outcome.UNSATISFIABLE : Outcome.SATISFIED;
  }

  private boolean spendSolverWork(double work) {
    solverWork += work;
    return solverWork < maxWork;
  }

  private boolean searchLocally(double maxSweeps) {
    for (int sweep = 0; sweep < maxSweeps; sweep++) {
      if (!repairViolations()) {
        return true;
      }
    }
    return false;
  }

  /** Resamples a variable of each factor whose weight is 0; returns whether there was one. */
  private boolean repairViolations() {
    boolean hasViolation = false;
    for (BoundFactor factor : model.factors) {
      if (factor.logWeight() == Double.NEGATIVE_INFINITY) {
        hasViolation = true;
        if (factor.ports.length > 0) {
          int port = factor.ports[random.nextInt(factor.ports.length)];
          int variable =
              random.nextBoolean() ? model.state.sources[port] : port % model.state.variableCount;
          if (model.isFree(variable)) {
            update.drawRepairing(variable, VIOLATION_PENALTY, random);
          }
        }
      }
    }
    return hasViolation;
  }
}

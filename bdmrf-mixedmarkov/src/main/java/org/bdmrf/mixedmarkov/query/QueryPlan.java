package org.bdmrf.mixedmarkov.query;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.Function;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.mixedmarkov.anytime.AnytimeInference;
import org.bdmrf.mixedmarkov.anytime.Budget;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.exact.ExactInference;
import org.bdmrf.mixedmarkov.exact.Storage;
import org.bdmrf.mixedmarkov.field.ReducedField;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.result.Mode;
import org.bdmrf.mixedmarkov.sampled.SamplingSettings;
import org.bdmrf.task.Engine;

/** One query's field and budget, and the engines that can answer it. */
final class QueryPlan {
  /** The fraction of the budget that each search for an order may take. */
  private static final double ORDERING_FRACTION = 0.025;

  /** On a slow machine, exact inference gives way to an anytime answer this far into the limit. */
  private static final double EXACT_DEADLINE_FRACTION = 0.8;

  /** Exact inference is lost if it is stopped, so it is chosen only with this margin. */
  private static final double AUTOMATIC_EXACT_FRACTION = 0.5;

  private static final double QUICK_SEARCH_FRACTION = 0.25;

  /** In cell visits: a third of a second, too little to be worth saving. */
  private static final double NEGLIGIBLE_WORK = 3e7;

  final ReducedField field;
  private final BitSet maximized;

  private final SamplingSettings settings;
  private final Budget budget;

  private QueryPlan(
      ReducedField field, int[] modeVariables, SamplingSettings settings, Budget budget) {
    this.field = field;
    this.settings = settings;
    this.budget = budget;
    maximized = field.encodeVariables(modeVariables);
  }

  /** Starts the query's clock. Empty if the factors' own tables exceed the memory. */
  static Optional<QueryPlan> of(
      Posterior posterior, int[] modeVariables, SamplingSettings settings) {
    Budget budget = new Budget(settings);
    return ReducedField.of(posterior, ExactInference.getMemoryLimit())
        .map(field -> new QueryPlan(field, modeVariables, settings, budget));
  }

  /** Empty unless the method calls for exact inference. Throws if that is impossible. */
  Optional<ExactInference> planExact(Method method, Storage storage) {
    if (method != Method.AUTOMATIC && method != Method.EXACT) {
      return Optional.empty();
    }
    EliminationOrder order =
        EliminationOrder.of(field.graph(), maximized, ORDERING_FRACTION * budget.total());
    long maxBytes = ExactInference.getMemoryLimit();
    double maxWork = budget.total() * (method == Method.EXACT ? 1 : AUTOMATIC_EXACT_FRACTION);
    Optional<ExactInference> exact =
        ExactInference.plan(field.graph(), order, maximized, storage, maxBytes, maxWork);
    if (exact.isEmpty() && method == Method.EXACT) {
      throw new InputException(
          "Exact inference does not fit %s and %,d MiB of memory: one pass would take at least %.2g"
              + " seconds. Raise the limit, or omit %s for an approximate answer.",
          Setting.TIME_LIMIT,
          maxBytes >> 20,
          order.cells() / SamplingSettings.WORK_PER_SECOND,
          Setting.METHOD);
    }
    return exact;
  }

  /** Empty if the clock stops it, which it may do unless exact inference was requested. */
  <T> Optional<T> runExact(Method method, ExactInference exact, Function<ExactInference, T> query) {
    boolean isStoppable = method != Method.EXACT && exact.estimateWork() >= NEGLIGIBLE_WORK;
    return exact.runUnless(() -> isStoppable && budget.hasElapsed(EXACT_DEADLINE_FRACTION), query);
  }

  /** A mode that a search proves in a fraction of the time of exact inference, as it often can. */
  Optional<Mode> findModeQuickly(ExactInference exact, int[] variables, Engine engine) {
    double work = QUICK_SEARCH_FRACTION * exact.estimateWork();
    if (work < NEGLIGIBLE_WORK) {
      return Optional.empty();
    }
    SamplingSettings limits = settings.scaleTimeLimit(work / budget.total()).withoutClock();
    return new QueryPlan(field, variables, limits, new Budget(limits))
        .createAnytime(engine)
        .findMode(variables)
        .filter(Mode::isOptimal);
  }

  AnytimeInference createAnytime(Engine engine) {
    EliminationOrder order =
        EliminationOrder.ofMiniBuckets(
            field.graph(), maximized, ORDERING_FRACTION * budget.total());
    return new AnytimeInference(
        field, order, settings, ExactInference.getMemoryLimit(), budget, engine);
  }
}

package org.bdmrf.mixedmarkov.constraint;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;

/**
 * Finds a configuration of positive weight by backtracking search with {@link ArcConsistency}. The
 * variables of the latest conflict are decided first (conflict ordering search; Gay and others,
 * 2015), and the search restarts at growing intervals.
 */
public final class ConstraintSolver {
  private static final int FIRST_RESTART_CONFLICTS = 32;
  private static final double RESTART_GROWTH = 1.3;

  private final int[] sizes;
  private final ArcConsistency domains;
  private final int[] order;
  private boolean refuted;
  private long reportedWork;

  /** A variable, a state and the checkpoint before it, for each open decision. */
  private final int[] decisions;

  /** What a search established. */
  public enum Outcome {
    SATISFIED,
    UNSATISFIABLE,
    UNDECIDED
  }

  /** Takes the variables with several states, in the order in which to decide them at first. */
  public ConstraintSolver(FactorGraph graph, int[] order) {
    this.order = order.clone();
    sizes = graph.sizes();
    domains = new ArcConsistency(graph);
    refuted = !domains.propagateAll();
    decisions = new int[3 * order.length];
  }

  /**
   * Changes a configuration into one of positive weight, trying its own states first.
   *
   * @param mayContinue receives the work done since its last call, in cell visits. Once it returns
   *     false it must always do so
   */
  public Outcome repair(int[] states, DoublePredicate mayContinue) {
    Outcome outcome = refuted ? Outcome.UNSATISFIABLE : Outcome.UNDECIDED;
    boolean isAllowed = true;
    for (double limit = FIRST_RESTART_CONFLICTS;
        outcome == Outcome.UNDECIDED && isAllowed;
        limit *= RESTART_GROWTH) {
      outcome = search(states, limit, mayContinue);
      isAllowed = reportWork(mayContinue);
    }
    refuted = outcome == Outcome.UNSATISFIABLE;
    return outcome;
  }

  /** Undoes its decisions on returning. States that are refuted without any stay removed. */
  private Outcome search(int[] states, double maxConflicts, DoublePredicate mayContinue) {
    int depth = 0;
    int conflicts = 0;
    int next = 0;
    while (next < order.length && conflicts < maxConflicts) {
      int variable = order[next++];
      if (domains.countStates(variable) == 1) {
        continue;
      }
      states[variable] = findPossibleState(variable, states[variable]);
      decisions[depth++] = variable;
      decisions[depth++] = states[variable];
      decisions[depth++] = domains.createCheckpoint();
      for (boolean consistent = domains.assignState(variable, states[variable]); !consistent; ) {
        if (depth == 0) {
          return Outcome.UNSATISFIABLE;
        }
        depth -= 3;
        Arrays.stream(domains.getConflictScope()).forEach(this::moveToFront);
        moveToFront(decisions[depth]);
        domains.restore(decisions[depth + 2]);
        consistent = domains.removeState(decisions[depth], decisions[depth + 1]);
        conflicts++;
        next = 0;
      }
      if (next == 0 && !reportWork(mayContinue)) {
        break;
      }
    }
    Arrays.setAll(states, variable -> findPossibleState(variable, states[variable]));
    if (depth > 0) {
      domains.restore(decisions[2]);
    }
    return next == order.length ? Outcome.SATISFIED : Outcome.UNDECIDED;
  }

  private boolean reportWork(DoublePredicate mayContinue) {
    double work = domains.work() - reportedWork + order.length;
    reportedWork = domains.work();
    return mayContinue.test(work);
  }

  private int findPossibleState(int variable, int preferred) {
    int state = preferred;
    while (!domains.isPossible(variable, state)) {
      state = (state + 1) % sizes[variable];
    }
    return state;
  }

  private void moveToFront(int variable) {
    int index = 0;
    while (order[index] != variable) {
      index++;
    }
    System.arraycopy(order, 0, order, 1, index);
    order[0] = variable;
  }
}

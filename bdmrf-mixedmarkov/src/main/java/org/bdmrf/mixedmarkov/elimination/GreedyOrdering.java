package org.bdmrf.mixedmarkov.elimination;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.random.RandomGenerator;

/** One attempt at an elimination order. It aborts when its cost exceeds a bound. */
final class GreedyOrdering {
  /** Scores are inflated at random by up to this fraction, so that attempts differ. */
  private static final double MAX_NOISE = 0.5;

  // Measured costs, in cell visits.
  private static final int LOOKUP_WORK = 2;
  private static final int SCORING_WORK = 40;

  private final InteractionGraph graph;
  private final int[] sizes;
  private final BitSet deferred;
  private final Heuristic heuristic;
  private final RandomGenerator random;
  private final double noise;
  private final PriorityQueue<Candidate> queue = new PriorityQueue<>();
  private final Candidate[] currentCandidates;

  /** Each variable's score, before noise. */
  private final double[] scores;

  /** The variables whose candidates are out of date. */
  private final int[] staleVariables;

  private final boolean[] isStale;
  private int staleCount;
  private long scoringCount;

  /** Deferred variables come last, and before them those too wide to score. */
  private record Candidate(int variable, int tier, double score) implements Comparable<Candidate> {
    @Override
    public int compareTo(Candidate other) {
      return tier != other.tier ? tier - other.tier : Double.compare(score, other.score);
    }
  }

  GreedyOrdering(
      InteractionGraph graph,
      int[] sizes,
      BitSet deferred,
      Heuristic heuristic,
      RandomGenerator random) {
    this.graph = graph;
    this.sizes = sizes;
    this.deferred = deferred;
    this.heuristic = heuristic;
    this.random = random;
    noise = isStatic() ? 0 : MAX_NOISE * random.nextDouble();
    currentCandidates = new Candidate[sizes.length];
    staleVariables = new int[sizes.length];
    isStale = new boolean[sizes.length];
    scores = new double[sizes.length];
    Arrays.setAll(scores, variable -> variable);
    if (heuristic == Heuristic.SWEEP) {
      rankBreadthFirst();
    }
  }

  /** The work done so far, in cell visits. */
  double work() {
    return (double) LOOKUP_WORK * graph.lookupCount() + (double) SCORING_WORK * scoringCount;
  }

  Optional<EliminationOrder> findOrder(double maxCliqueCells, double maxMessageCells) {
    int count = 0;
    for (int variable = 0; variable < sizes.length; variable++) {
      if (sizes[variable] > 1) {
        computeScore(variable);
        count++;
      }
    }
    int[] variables = new int[count];
    int[][] cliques = new int[count][];
    double cliqueCells = 0;
    double messageCells = 0;
    for (int position = 0; position < count; position++) {
      int variable = removeBestCandidate();
      int[] neighbors = graph.listNeighbors(variable);
      variables[position] = variable;
      cliques[position] = new int[neighbors.length + 1];
      cliques[position][0] = variable;
      System.arraycopy(neighbors, 0, cliques[position], 1, neighbors.length);
      // Capped so that the total of the widest cliques stays finite.
      double cells = Math.min(StateIterator.countCells(neighbors, sizes), 1e200);
      messageCells += cells;
      cliqueCells += cells * sizes[variable];
      if (cliqueCells >= maxCliqueCells || messageCells > maxMessageCells) {
        return Optional.empty();
      }
      eliminate(variable, neighbors);
    }
    return Optional.of(new EliminationOrder(variables, cliques, cliqueCells));
  }

  /** Ranks each component from the variable that is farthest from a random one. */
  private void rankBreadthFirst() {
    BitSet probed = new BitSet();
    BitSet ranked = new BitSet();
    int rank = 0;
    int offset = random.nextInt(Math.max(1, sizes.length));
    for (int i = 0; i < sizes.length; i++) {
      int start = (offset + i) % sizes.length;
      if (!ranked.get(start)) {
        int[] component = graph.listBreadthFirst(start, probed);
        for (int variable : graph.listBreadthFirst(component[component.length - 1], ranked)) {
          scores[variable] = rank++;
        }
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // An older entry for the same variable is stale.
  private int removeBestCandidate() {
    while (staleCount > 0) {
      int variable = staleVariables[--staleCount];
      isStale[variable] = false;
      currentCandidates[variable] = createCandidate(variable);
      queue.add(currentCandidates[variable]);
      scoringCount++;
    }
    Candidate best = queue.remove();
    while (best != currentCandidates[best.variable()]) {
      best = queue.remove();
    }
    return best.variable();
  }

  private Candidate createCandidate(int variable) {
    int tier = deferred.get(variable) ? 2 : 0;
    if (isWide(variable) && !isStatic()) {
      return new Candidate(variable, tier + 1, graph.getDegree(variable));
    }
    // A static order would otherwise carry a leaf along with the variables around it.
    double score = isStatic() && graph.getDegree(variable) <= 1 ? -1 : scores[variable];
    return new Candidate(variable, tier, score * (1 + noise * random.nextDouble()));
  }

  private void eliminate(int variable, int[] neighbors) {
    graph.removeVariable(variable);
    for (int i = 0; i < neighbors.length && neighbors.length <= EliminationOrder.MAX_WIDTH; i++) {
      for (int j = 0; j < i; j++) {
        if (graph.addEdge(neighbors[i], neighbors[j]) && countsFill()) {
          discountFill(neighbors[i], neighbors[j]);
        }
      }
    }
    for (int neighbor : neighbors) {
      computeScore(neighbor);
    }
  }

  /** A new edge is no longer fill for the variables that are adjacent to both its ends. */
  private void discountFill(int first, int second) {
    if (graph.getDegree(first) > graph.getDegree(second)) {
      discountFill(second, first);
      return;
    }
    for (int variable : graph.listNeighbors(first)) {
      if (variable != second && graph.hasEdge(variable, second)) {
        scores[variable] -= weighEdge(first, second);
        markStale(variable);
      }
    }
  }

  private void computeScore(int variable) {
    markStale(variable);
    if (!isStatic() && !isWide(variable)) {
      int[] neighbors = graph.listNeighbors(variable);
      scores[variable] =
          countsFill()
              ? computeFill(neighbors)
              : StateIterator.countCells(neighbors, sizes) * sizes[variable];
    }
  }

  private double computeFill(int[] neighbors) {
    double fill = 0;
    for (int i = 0; i < neighbors.length; i++) {
      for (int j = 0; j < i; j++) {
        fill +=
            graph.hasEdge(neighbors[i], neighbors[j]) ? 0 : weighEdge(neighbors[i], neighbors[j]);
      }
    }
    return fill;
  }

  private double weighEdge(int first, int second) {
    return heuristic == Heuristic.FILL ? 1 : (double) sizes[first] * sizes[second];
  }

  private void markStale(int variable) {
    if (!isStale[variable]) {
      isStale[variable] = true;
      staleVariables[staleCount++] = variable;
    }
  }

  private boolean isWide(int variable) {
    return graph.getDegree(variable) > EliminationOrder.MAX_WIDTH;
  }

  private boolean isStatic() {
    return heuristic == Heuristic.SWEEP || heuristic == Heuristic.AS_LISTED;
  }

  private boolean countsFill() {
    return heuristic == Heuristic.FILL || heuristic == Heuristic.WEIGHTED_FILL;
  }
}

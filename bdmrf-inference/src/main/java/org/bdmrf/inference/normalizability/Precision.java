package org.bdmrf.inference.normalizability;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.family.Tail;
import org.bdmrf.family.Tails;
import org.bdmrf.function.Range;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.Monomial;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.numerics.IntervalMatrix;
import org.bdmrf.numerics.MinimumEigenvalue;
import org.bdmrf.numerics.SkylineCholesky;
import org.bdmrf.numerics.SparseSymmetric;
import org.bdmrf.numerics.UnionFind;

/** The precision matrix of linked variables with quadratic tails, as a function of moderators. */
final class Precision {
  /** Up to this cost a factorization settles definiteness; beyond it, Lanczos's method does. */
  private static final double MAX_CHOLESKY_COST = 1e8;

  /** An eta so large that a family with a quadratic tail has the variance of that tail. */
  private static final double ASYMPTOTIC_ETA = 1e6;

  /** A coefficient of T(first) T(second). The two may be one variable. */
  record Entry(int first, int second, Monomial coefficient) {}

  private final List<Entry> entries;
  private final int[] variables;
  private final double[] basePrecision;

  private Precision(BlockGraph graph, List<Entry> entries) {
    this.entries = entries;
    BitSet members = new BitSet();
    for (Entry entry : entries) {
      members.set(entry.first());
      members.set(entry.second());
    }
    variables = members.stream().toArray();
    basePrecision = new double[variables.length];
    for (int i = 0; i < variables.length; i++) {
      basePrecision[i] = 1 / computeTailVariance(graph.variable(variables[i]).family());
    }
  }

  /** One matrix for each connected set of variables. */
  static List<Precision> split(BlockGraph graph, List<Entry> entries) {
    UnionFind components = new UnionFind();
    for (Entry entry : entries) {
      components.union(entry.first(), entry.second());
    }
    List<Precision> matrices = new ArrayList<>();
    for (List<Entry> linked : components.partition(entries, Entry::first)) {
      matrices.add(new Precision(graph, linked));
    }
    return matrices;
  }

  static boolean isQuadratic(Family family) {
    return family.tails().isQuadratic();
  }

  static Verdict.Answer isDefinite(SparseSymmetric matrix) {
    if (matrix.isDiagonallyDominant()) {
      return Verdict.Answer.YES;
    }
    if (Arrays.stream(matrix.diagonal()).anyMatch(entry -> !(entry > 0))) {
      return Verdict.Answer.NO;
    }
    if (SkylineCholesky.estimateCost(matrix) <= MAX_CHOLESKY_COST) {
      return SkylineCholesky.of(matrix).isPresent() ? Verdict.Answer.YES : Verdict.Answer.NO;
    }
    MinimumEigenvalue minimum = MinimumEigenvalue.of(matrix);
    if (minimum.isSurelyPositive()) {
      return Verdict.Answer.YES;
    }
    return minimum.estimate() <= 0 ? Verdict.Answer.NO : Verdict.Answer.UNDECIDED;
  }

  /**
   * Whether it can be shown definite wherever its moderators are, without visiting their corners.
   */
  boolean isProvablyDefinite(Factorization model, double[] scratch) {
    IntervalMatrix all = boundOverModerators(model, scratch);
    return isDefinite(all.lowerBound()) == Verdict.Answer.YES || all.isProvablyDefinite();
  }

  List<Entry> entries() {
    return entries;
  }

  int[] variables() {
    return variables;
  }

  SparseSymmetric evaluate(double[] features) {
    return buildMatrix(
            entries, index -> createPointRange(entries.get(index).coefficient().evaluate(features)))
        .center();
  }

  /** All that the matrix can be, with each diagonal entry at its least. */
  private IntervalMatrix boundOverModerators(Factorization model, double[] scratch) {
    Map<List<Integer>, List<Entry>> byPair = new LinkedHashMap<>();
    for (Entry entry : entries) {
      byPair
          .computeIfAbsent(List.of(entry.first(), entry.second()), _ -> new ArrayList<>())
          .add(entry);
    }
    List<List<Entry>> groups = List.copyOf(byPair.values());
    return buildMatrix(
        groups.stream().map(group -> group.getFirst()).toList(),
        index ->
            PolynomialRange.of(
                    model, groups.get(index).stream().map(Entry::coefficient).toList(), scratch)
                .range());
  }

  private IntervalMatrix buildMatrix(List<Entry> positions, IntFunction<Range> coefficients) {
    double[] diagonal = basePrecision.clone();
    int[] rows = new int[positions.size()];
    int[] columns = new int[positions.size()];
    double[] values = new double[positions.size()];
    double[] radii = new double[positions.size()];
    int count = 0;
    for (int index = 0; index < values.length; index++) {
      int row = Arrays.binarySearch(variables, positions.get(index).first());
      int column = Arrays.binarySearch(variables, positions.get(index).second());
      Range range = coefficients.apply(index);
      if (row == column) {
        diagonal[row] -= 2 * range.high();
        continue;
      }
      radii[count] = (range.high() - range.low()) / 2;
      rows[count] = row;
      columns[count] = column;
      values[count++] = -(range.low() + range.high()) / 2;
    }
    SparseSymmetric center =
        new SparseSymmetric(
            diagonal,
            Arrays.copyOf(rows, count),
            Arrays.copyOf(columns, count),
            Arrays.copyOf(values, count));
    return new IntervalMatrix(center, Arrays.copyOf(radii, count));
  }

  private static Range createPointRange(double value) {
    return new Range(value, value);
  }

  /** The variance v for which the base measure falls like exp(-T² / 2v), at the heavier end. */
  private static double computeTailVariance(Family family) {
    if (family instanceof QuadraticFamily quadratic) {
      return quadratic.variance();
    }
    if (!(family instanceof ScalarFamily scalar)) {
      return Double.POSITIVE_INFINITY;
    }
    Tails tails = family.tails();
    return Math.max(
        tails.lower() instanceof Tail.Quadratic ? scalar.variance(-ASYMPTOTIC_ETA) : 0,
        tails.upper() instanceof Tail.Quadratic ? scalar.variance(ASYMPTOTIC_ETA) : 0);
  }
}

package org.bdmrf.numerics;

import java.util.Optional;
import org.bdmrf.estimation.Design;

/**
 * Products and sums of float columns whose lengths are multiples of {@link Design#LANES}. The
 * blocking is shared; a vector and a scalar subclass supply the inner loops.
 */
public abstract sealed class Kernels permits ScalarKernels, VectorKernels {
  /** Below this many multiply-adds in one pass, compiling vector code costs more than it saves. */
  private static final double MIN_VECTOR_OPERATIONS = 1e6;

  /** Eight sums fill both multiply-add units while each waits four cycles for its last result. */
  static final int TILE_LEFT = 4;

  static final int TILE_RIGHT = 2;

  private static final int WARM_UP_ROWS = 9 * Design.LANES;
  private static final int WARM_UP_ROUNDS = 250;

  /**
   * The vector width that tests force, or 0 for the scalar kernels. The width sets the order of
   * summation, and so the rounding. The JVM emulates a width that the processor lacks, slowly.
   */
  static final int FORCED_BITS = Integer.getInteger("bdmrf.vectorBits", -1);

  Kernels() {}

  /** The fastest kernels for a design on this machine. */
  public static Kernels of(Design design) {
    double pass = (double) design.rows() * design.columns() * design.columns();
    return pass < MIN_VECTOR_OPERATIONS && FORCED_BITS < 0 ? new ScalarKernels() : selectFastest();
  }

  /** Runs the inner loops on zeros until the JIT has cause to compile them. */
  public static void warmUp() {
    Kernels kernels = selectFastest();
    float[][] columns = new float[TILE_LEFT + TILE_RIGHT][WARM_UP_ROWS];
    float[][] right = new float[TILE_RIGHT + 1][WARM_UP_ROWS];
    double[][] products = new double[right.length][columns.length];
    int[] indexes = {0, 1, 2, 3, 4};
    float[] scales = {1, 1, 1, 1, 1};
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      kernels.addProducts(columns, indexes, TILE_LEFT, right, right.length, products);
      kernels.addCombination(columns, indexes, scales, indexes.length, right[0]);
      kernels.computeSquaredNorm(right[0]);
    }
  }

  /** A "requires" of the Vector API would make every dependent module's compiler warn. */
  static Kernels selectFastest() {
    Optional<Module> vectors = ModuleLayer.boot().findModule("jdk.incubator.vector");
    if (FORCED_BITS == 0 || vectors.isEmpty()) {
      return new ScalarKernels();
    }
    Kernels.class.getModule().addReads(vectors.get());
    return FORCED_BITS > 0 || VectorKernels.isNative() ? new VectorKernels() : new ScalarKernels();
  }

  /** Adds to result[r][l] the dot product of right[r] and the column indexes[l]. */
  public final void addProducts(
      float[][] columns,
      int[] indexes,
      int leftCount,
      float[][] right,
      int rightCount,
      double[][] result) {
    float[] lanes = new float[TILE_LEFT * TILE_RIGHT * Design.LANES];
    float[] sums = new float[TILE_LEFT * TILE_RIGHT];
    int lastLeft = leftCount - 1;
    for (int l = 0; l < leftCount; l += TILE_LEFT) {
      float[] a = columns[indexes[l]];
      float[] b = columns[indexes[Math.min(l + 1, lastLeft)]];
      float[] c = columns[indexes[Math.min(l + 2, lastLeft)]];
      float[] d = columns[indexes[Math.min(l + 3, lastLeft)]];
      int taken = Math.min(TILE_LEFT, leftCount - l);
      for (int r = 0; r < rightCount; r += TILE_RIGHT) {
        boolean pair = r + 1 < rightCount;
        if (pair) {
          multiplyTile(a, b, c, d, right[r], right[r + 1], lanes, sums);
        } else {
          multiplyStrip(a, b, c, d, right[r], lanes, sums);
        }
        for (int i = 0; i < taken; i++) {
          result[r][l + i] += sums[i];
          if (pair) {
            result[r + 1][l + i] += sums[TILE_LEFT + i];
          }
        }
      }
    }
  }

  public final double computeSquaredNorm(float[] x) {
    return computeDotProduct(x, x);
  }

  public abstract double computeDotProduct(float[] x, float[] y);

  /**
   * Adds to the target the start of each column indexes[i], times scales[i]. Zeros cost nothing.
   */
  public final void addCombination(
      float[][] columns, int[] indexes, float[] scales, int count, float[] target) {
    float[][] pending = new float[4][];
    float[] pendingScales = new float[4];
    int pendingCount = 0;
    for (int i = 0; i < count; i++) {
      if (scales[i] != 0) {
        pending[pendingCount] = columns[indexes[i]];
        pendingScales[pendingCount++] = scales[i];
      }
      if (pendingCount == pending.length) {
        addFour(pending[0], pending[1], pending[2], pending[3], pendingScales, target);
        pendingCount = 0;
      }
    }
    for (int i = 0; i < pendingCount; i++) {
      addScaled(pending[i], pendingScales[i], target);
    }
  }

  /** Adds scale × the source to the target, as far as both reach. */
  public abstract void addScaled(float[] source, float scale, float[] target);

  /** Adds the starts of four columns, each times its scale, to the target. */
  abstract void addFour(float[] a, float[] b, float[] c, float[] d, float[] scales, float[] target);

  /** Writes the dot products of a to d with x. Lanes is scratch space. */
  abstract void multiplyStrip(
      float[] a, float[] b, float[] c, float[] d, float[] x, float[] lanes, float[] sums);

  /** Writes the dot products of a to d with x, and then with y. */
  abstract void multiplyTile(
      float[] a,
      float[] b,
      float[] c,
      float[] d,
      float[] x,
      float[] y,
      float[] lanes,
      float[] sums);
}

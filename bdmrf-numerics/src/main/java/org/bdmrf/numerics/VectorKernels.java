package org.bdmrf.numerics;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;
import org.bdmrf.estimation.Design;

/** The inner loops on the Vector API. They are few and small, since each is slow until compiled. */
final class VectorKernels extends Kernels {
  private static final VectorSpecies<Float> SPECIES =
      FORCED_BITS > 0
          ? VectorSpecies.of(float.class, VectorShape.forBitSize(FORCED_BITS))
          : FloatVector.SPECIES_PREFERRED;
  private static final int WIDTH = SPECIES.length();

  /** Whether the processor fuses multiply and add: x86 from AVX2 on, and every 64-bit Arm. */
  static boolean isNative() {
    boolean avx2 = IntVector.SPECIES_PREFERRED.vectorBitSize() >= 256;
    return WIDTH <= Design.LANES && (avx2 || "aarch64".equals(System.getProperty("os.arch")));
  }

  @Override
  public double computeDotProduct(float[] x, float[] y) {
    float[] lanes = new float[WIDTH];
    accumulateLanes(x, y, lanes);
    double sum = 0;
    for (float lane : lanes) {
      sum += lane;
    }
    return sum;
  }

  @Override
  public void addScaled(float[] source, float scale, float[] target) {
    FloatVector factor = FloatVector.broadcast(SPECIES, scale);
    int length = Math.min(source.length, target.length);
    for (int i = 0; i < length; i += WIDTH) {
      load(source, i).fma(factor, load(target, i)).intoArray(target, i);
    }
  }

  @Override
  void addFour(float[] a, float[] b, float[] c, float[] d, float[] scales, float[] target) {
    FloatVector scaleA = FloatVector.broadcast(SPECIES, scales[0]);
    FloatVector scaleB = FloatVector.broadcast(SPECIES, scales[1]);
    FloatVector scaleC = FloatVector.broadcast(SPECIES, scales[2]);
    FloatVector scaleD = FloatVector.broadcast(SPECIES, scales[3]);
    for (int i = 0; i < target.length; i += WIDTH) {
      FloatVector sum = load(a, i).fma(scaleA, load(target, i));
      sum = load(b, i).fma(scaleB, sum);
      sum = load(c, i).fma(scaleC, sum);
      load(d, i).fma(scaleD, sum).intoArray(target, i);
    }
  }

  @Override
  void multiplyTile(
      float[] a,
      float[] b,
      float[] c,
      float[] d,
      float[] x,
      float[] y,
      float[] lanes,
      float[] sums) {
    accumulateLanes(a, b, c, d, x, y, lanes);
    addLanes(lanes, TILE_LEFT * TILE_RIGHT, sums);
  }

  @Override
  void multiplyStrip(
      float[] a, float[] b, float[] c, float[] d, float[] x, float[] lanes, float[] sums) {
    accumulateLanes(a, b, c, d, x, lanes);
    addLanes(lanes, TILE_LEFT, sums);
  }

  /** Not reduceLanes, whose order of adding, and so its rounding, changes once it is compiled. */
  private static void addLanes(float[] lanes, int products, float[] sums) {
    for (int product = 0; product < products; product++) {
      float sum = 0;
      for (int lane = 0; lane < WIDTH; lane++) {
        sum += lanes[product * WIDTH + lane];
      }
      sums[product] = sum;
    }
  }

  /** Four sums hide the latency of a multiply-add. */
  private static void accumulateLanes(float[] x, float[] y, float[] lanes) {
    FloatVector first = FloatVector.zero(SPECIES);
    FloatVector second = first;
    FloatVector third = first;
    FloatVector fourth = first;
    int i = 0;
    for (; i <= x.length - 4 * WIDTH; i += 4 * WIDTH) {
      first = load(x, i).fma(load(y, i), first);
      second = load(x, i + WIDTH).fma(load(y, i + WIDTH), second);
      third = load(x, i + 2 * WIDTH).fma(load(y, i + 2 * WIDTH), third);
      fourth = load(x, i + 3 * WIDTH).fma(load(y, i + 3 * WIDTH), fourth);
    }
    for (; i < x.length; i += WIDTH) {
      first = load(x, i).fma(load(y, i), first);
    }
    first.add(second).add(third.add(fourth)).intoArray(lanes, 0);
  }

  private static void accumulateLanes(
      float[] a, float[] b, float[] c, float[] d, float[] x, float[] lanes) {
    FloatVector ax = FloatVector.zero(SPECIES);
    FloatVector bx = ax;
    FloatVector cx = ax;
    FloatVector dx = ax;
    for (int i = 0; i < x.length; i += WIDTH) {
      FloatVector partX = load(x, i);
      ax = load(a, i).fma(partX, ax);
      bx = load(b, i).fma(partX, bx);
      cx = load(c, i).fma(partX, cx);
      dx = load(d, i).fma(partX, dx);
    }
    ax.intoArray(lanes, 0);
    bx.intoArray(lanes, WIDTH);
    cx.intoArray(lanes, 2 * WIDTH);
    dx.intoArray(lanes, 3 * WIDTH);
  }

  private static void accumulateLanes(
      float[] a, float[] b, float[] c, float[] d, float[] x, float[] y, float[] lanes) {
    FloatVector ax = FloatVector.zero(SPECIES);
    FloatVector bx = ax;
    FloatVector cx = ax;
    FloatVector dx = ax;
    FloatVector ay = ax;
    FloatVector by = ax;
    FloatVector cy = ax;
    FloatVector dy = ax;
    for (int i = 0; i < x.length; i += WIDTH) {
      FloatVector partX = load(x, i);
      FloatVector partY = load(y, i);
      FloatVector part = load(a, i);
      ax = part.fma(partX, ax);
      ay = part.fma(partY, ay);
      part = load(b, i);
      bx = part.fma(partX, bx);
      by = part.fma(partY, by);
      part = load(c, i);
      cx = part.fma(partX, cx);
      cy = part.fma(partY, cy);
      part = load(d, i);
      dx = part.fma(partX, dx);
      dy = part.fma(partY, dy);
    }
    ax.intoArray(lanes, 0);
    bx.intoArray(lanes, WIDTH);
    cx.intoArray(lanes, 2 * WIDTH);
    dx.intoArray(lanes, 3 * WIDTH);
    ay.intoArray(lanes, 4 * WIDTH);
    by.intoArray(lanes, 5 * WIDTH);
    cy.intoArray(lanes, 6 * WIDTH);
    dy.intoArray(lanes, 7 * WIDTH);
  }

  private static FloatVector load(float[] array, int index) {
    return FloatVector.fromArray(SPECIES, array, index);
  }
}

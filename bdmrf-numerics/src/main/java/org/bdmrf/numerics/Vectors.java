package org.bdmrf.numerics;

import java.util.Arrays;

/** Dense vector arithmetic in double precision. */
public final class Vectors {
  private Vectors() {}

  public static double dot(double[] x, double[] y) {
    return dot(x, 0, y, 0, x.length);
  }

  /** The dot product of the first {@code length} entries. */
  public static double dot(double[] x, double[] y, int length) {
    return dot(x, 0, y, 0, length);
  }

  static double dot(double[] x, int offsetX, double[] y, int offsetY, int length) {
    // Four accumulators hide the latency of an addition.
    double first = 0;
    double second = 0;
    double third = 0;
    double fourth = 0;
    int i = 0;
    for (; i + 3 < length; i += 4) {
      first += x[offsetX + i] * y[offsetY + i];
      second += x[offsetX + i + 1] * y[offsetY + i + 1];
      third += x[offsetX + i + 2] * y[offsetY + i + 2];
      fourth += x[offsetX + i + 3] * y[offsetY + i + 3];
    }
    for (; i < length; i++) {
      first += x[offsetX + i] * y[offsetY + i];
    }
    return (first + second) + (third + fourth);
  }

  /** Accumulates in double, unlike {@link Kernels}. The length must be even. */
  public static double dot(float[] x, float[] y) {
    double even = 0;
    double odd = 0;
    for (int i = 0; i < x.length; i += 2) {
      even += x[i] * y[i];
      odd += x[i + 1] * y[i + 1];
    }
    return even + odd;
  }

  /** The Euclidean norm. */
  public static double norm(double[] x) {
    return norm(x, 0, x.length);
  }

  /** The Euclidean norm of the entries from {@code from}, inclusive, to {@code to}, exclusive. */
  public static double norm(double[] x, int from, int to) {
    return to == from + 1 ? Math.abs(x[from]) : Math.sqrt(dot(x, from, x, from, to - from));
  }

  /** Adds scale × source to each entry of the target. */
  public static void addScaled(double[] source, double scale, double[] target) {
    for (int i = 0; i < target.length; i++) {
      target[i] += scale * source[i];
    }
  }

  /** Adds the entrywise product of x and y to the target. */
  public static void addProduct(double[] x, double[] y, double[] target) {
    for (int i = 0; i < target.length; i++) {
      target[i] += x[i] * y[i];
    }
  }

  /** 1 if the number is negative, and else 0. A branch on a random sign is often mispredicted. */
  public static int extractSignBit(double number) {
    return (int) (Double.doubleToRawLongBits(number) >>> 63);
  }

  /** The entries at some indexes. */
  public static double[] select(double[] source, int[] indexes) {
    double[] result = new double[indexes.length];
    select(source, indexes, result);
    return result;
  }

  public static void select(double[] source, int[] indexes, double[] result) {
    for (int i = 0; i < result.length; i++) {
      result[i] = source[indexes[i]];
    }
  }

  /** Returns x - y, with the length of y. */
  public static double[] subtract(double[] x, double[] y) {
    double[] difference = Arrays.copyOf(x, y.length);
    addScaled(y, -1, difference);
    return difference;
  }
}

package org.bdmrf.inference.solver;

/** Element-wise loops, each in a method of its own so that the JIT vectorizes it early. */
public final class RowLoops {
  private RowLoops() {}

  /** From the design's scale: origin + unit × scaled / root. */
  static void unscale(
      float[] scaled, double[] inverseRoots, double unit, double origin, double[] result) {
    for (int i = 0; i < result.length; i++) {
      result[i] = origin + unit * inverseRoots[i] * scaled[i];
    }
  }

  /** To the design's scale: (value - center) × unit × root. */
  static void scale(double[] values, double center, double unit, double[] roots, float[] result) {
    for (int i = 0; i < result.length; i++) {
      result[i] = (float) ((values[i] - center) * unit * roots[i]);
    }
  }

  static void addShifted(double[] source, double shift, double scale, double[] target) {
    for (int i = 0; i < target.length; i++) {
      target[i] += scale * (source[i] + shift);
    }
  }

  static void addProduct(double[] x, double[] y, double[] target) {
    for (int i = 0; i < target.length; i++) {
      target[i] += x[i] * y[i];
    }
  }

  static void narrow(double[] source, float[] target) {
    for (int i = 0; i < source.length; i++) {
      target[i] = (float) source[i];
    }
  }

  public static void multiply(float[] x, float[] y, float[] product) {
    for (int i = 0; i < product.length; i++) {
      product[i] = x[i] * y[i];
    }
  }

  static void addProduct(float[] x, float[] y, float[] target) {
    for (int i = 0; i < target.length; i++) {
      target[i] += x[i] * y[i];
    }
  }

  static void subtractProduct(float[] x, float[] y, float[] target) {
    for (int i = 0; i < target.length; i++) {
      target[i] -= x[i] * y[i];
    }
  }

  /** The first index of a range at which a value reaches a level, or the range's end. */
  static int findAtLeast(float[] values, int from, int to, float level) {
    for (int i = from; i < to; i++) {
      if (values[i] >= level) {
        return i;
      }
    }
    return to;
  }

  static void multiplyAndShift(float[] x, float[] y, float scale, float shift, float[] result) {
    for (int i = 0; i < result.length; i++) {
      result[i] = x[i] * y[i] * scale + shift;
    }
  }

  static void squareAndScale(float[] values, double[] scales) {
    for (int i = 0; i < values.length; i++) {
      values[i] *= values[i] * (float) scales[i];
    }
  }

  static void multiplyAndAdd(float[] x, float[] y, float[] addend, float[] result) {
    for (int i = 0; i < result.length; i++) {
      result[i] = x[i] * y[i] + addend[i];
    }
  }
}

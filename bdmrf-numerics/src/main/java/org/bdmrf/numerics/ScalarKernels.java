package org.bdmrf.numerics;

/** Plain loops, for small designs and for JVMs that run without the Vector API. */
final class ScalarKernels extends Kernels {
  @Override
  public double computeDotProduct(float[] x, float[] y) {
    return Vectors.dot(x, y);
  }

  @Override
  public void addScaled(float[] source, float scale, float[] target) {
    int length = Math.min(source.length, target.length);
    for (int i = 0; i < length; i++) {
      target[i] += scale * source[i];
    }
  }

  @Override
  void addFour(float[] a, float[] b, float[] c, float[] d, float[] scales, float[] target) {
    addScaled(a, scales[0], target);
    addScaled(b, scales[1], target);
    addScaled(c, scales[2], target);
    addScaled(d, scales[3], target);
  }

  @Override
  void multiplyStrip(
      float[] a, float[] b, float[] c, float[] d, float[] x, float[] lanes, float[] sums) {
    multiplyFour(a, b, c, d, x, sums, 0);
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
    multiplyFour(a, b, c, d, x, sums, 0);
    multiplyFour(a, b, c, d, y, sums, TILE_LEFT);
  }

  /** Sums in double, since one float sum over a whole column would lose more than lanes do. */
  private static void multiplyFour(
      float[] a, float[] b, float[] c, float[] d, float[] x, float[] sums, int first) {
    double ax = 0;
    double bx = 0;
    double cx = 0;
    double dx = 0;
    for (int i = 0; i < x.length; i++) {
      ax += a[i] * x[i];
      bx += b[i] * x[i];
      cx += c[i] * x[i];
      dx += d[i] * x[i];
    }
    sums[first] = (float) ax;
    sums[first + 1] = (float) bx;
    sums[first + 2] = (float) cx;
    sums[first + 3] = (float) dx;
  }
}

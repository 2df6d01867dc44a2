package org.bdmrf.families.tabulated;

import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A log-partition in polynomial pieces, each built when first needed.
 *
 * <p>Pieces are narrow at the origin, where the function bends fastest, and double in width after
 * every octave. That is how floating-point numbers are spaced, so the leading bits of a distance
 * are its piece's number.
 *
 * <p>Threads may race to build a piece, harmlessly: it is immutable and depends on its place alone.
 */
public final class LogPartitionTable {
  private static final int OCTAVE_BITS = 5;
  private static final int DROPPED_BITS = 52 - OCTAVE_BITS;
  private static final long BITS_OF_ONE = Double.doubleToRawLongBits(1);

  private final DoubleFunction<DirectSummation> sums;
  private final double origin;
  private final double firstOctave;
  private final double perFirstOctave;
  private final double reach;

  /** Pieces above the origin are at even indexes, and their mirror images at odd ones. */
  private final @Nullable PolynomialSegment[] pieces;

  /**
   * Lays out an empty table.
   *
   * @param finest the width of the pieces at the origin
   * @param reach the distance from the origin beyond which the sum is taken directly
   */
  public LogPartitionTable(
      DoubleFunction<DirectSummation> sums, double origin, double finest, double reach) {
    this.sums = sums;
    this.origin = origin;
    this.reach = reach;
    firstOctave = finest * (1 << OCTAVE_BITS);
    perFirstOctave = 1 / firstOctave;
    pieces = new PolynomialSegment[2 * (rank(reach) + 1)];
  }

  PolynomialSegment piece(double eta) {
    double offset = eta - origin;
    double distance = Math.abs(offset);
    if (distance < reach) {
      int index = 2 * rank(distance) + (int) (Double.doubleToRawLongBits(offset) >>> 63);
      PolynomialSegment piece = pieces[index];
      return piece != null ? piece : build(index);
    }
    return PolynomialSegment.at(eta, sums.apply(eta));
  }

  private PolynomialSegment build(int index) {
    double near = start(index / 2);
    double radius = (start(index / 2 + 1) - near) / 2;
    double center = index % 2 == 0 ? origin + near + radius : origin - near - radius;
    PolynomialSegment piece = PolynomialSegment.interpolate(center, radius, sums);
    pieces[index] = piece;
    return piece;
  }

  /** How many pieces lie between the origin and a distance. */
  private int rank(double distance) {
    long bits = Double.doubleToRawLongBits(1 + distance * perFirstOctave);
    return (int) ((bits - BITS_OF_ONE) >>> DROPPED_BITS);
  }

  private double start(int rank) {
    return (Double.longBitsToDouble(BITS_OF_ONE + ((long) rank << DROPPED_BITS)) - 1) * firstOctave;
  }
}

package org.bdmrf.families.finite;

/** Amounts as fractions of their total. */
final class Proportions {
  private Proportions() {}

  static double[] of(double[] amounts) {
    double total = 0;
    for (double amount : amounts) {
      total += amount;
    }
    double[] proportions = new double[amounts.length];
    for (int i = 0; i < proportions.length; i++) {
      proportions[i] = amounts[i] / total;
    }
    return proportions;
  }
}

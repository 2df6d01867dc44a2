package org.example.extensions;

import java.util.OptionalDouble;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.family.QuadratureFamily;
import org.bdmrf.family.Tails;

/** Angles in radians: T = (cos x, sin x), and eta = concentration × (cos mean, sin mean). */
public final class VonMises extends QuadratureFamily implements FamilyProvider {
  /** 128 nodes resolve a concentration of 400, which is a standard deviation of 3 degrees. */
  public VonMises() {
    super(-Math.PI, Math.PI, 128);
  }

  @Override
  public String name() {
    return "von-mises";
  }

  @Override
  public Family create(FamilyOptions options) {
    return this;
  }

  @Override
  public double statistic(double value, int component) {
    return component == 0 ? Math.cos(value) : Math.sin(value);
  }

  @Override
  public Tails tails() {
    return Tails.bounded(-1, 1);
  }

  @Override
  public OptionalDouble predictValue(double[] eta) {
    return OptionalDouble.of(Math.atan2(eta[1], eta[0]));
  }

  @Override
  public OptionalDouble period() {
    return OptionalDouble.of(2 * Math.PI);
  }
}

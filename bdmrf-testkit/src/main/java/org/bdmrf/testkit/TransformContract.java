package org.bdmrf.testkit;

import static org.bdmrf.testkit.ContractAssertions.assertClose;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.Transform;
import org.bdmrf.family.TransformProvider;
import org.junit.jupiter.api.Test;

/** What every transform must satisfy, once it is estimated from a column. */
public abstract class TransformContract {
  private static final double TOLERANCE = 1e-8;

  /** Relative, and wide enough for a slope that is smoothed over neighboring knots. */
  private static final double RISE_TOLERANCE = 0.02;

  /** For subclasses. */
  protected TransformContract() {}

  protected abstract TransformProvider provider();

  /** The sets of options to try. */
  protected List<FamilyOptions> options() {
    return List.of(FamilyOptions.NONE);
  }

  /** Ascending, closely spaced numbers of the domain. By default, 150 from 0.05 to 0.95. */
  protected double[] values() {
    return IntStream.range(0, 150).mapToDouble(i -> 0.05 + 0.9 * i / 149).toArray();
  }

  @Test
  public void preservesOrderAndIsInverted() {
    for (Transform transform : estimateTransforms()) {
      double previous = Double.NEGATIVE_INFINITY;
      for (double value : values()) {
        double modeled = transform.apply(value);
        assertTrue(
            Double.isFinite(modeled) && modeled >= previous, "apply(" + value + ") is " + modeled);
        assertClose(value, transform.undo(modeled), TOLERANCE, "undo(apply(" + value + "))");
        previous = modeled;
      }
    }
  }

  /** A simulation can draw values far outside those of the data. */
  @Test
  public void theInverseIsDefinedAndMonotoneBeyondTheData() {
    for (Transform transform : estimateTransforms()) {
      double previous = Double.NEGATIVE_INFINITY;
      for (int modeled = -20; modeled <= 20; modeled++) {
        double value = transform.undo(modeled);
        assertTrue(
            Double.isFinite(value) && value >= previous, "undo(" + modeled + ") is " + value);
        previous = value;
      }
    }
  }

  /** Integrates the slope over the middle half of the values, by the midpoint rule. */
  @Test
  public void theSlopeIsTheDerivative() {
    double[] values = values();
    int first = values.length / 4;
    int last = 3 * values.length / 4;
    for (Transform transform : estimateTransforms()) {
      double integral = 0;
      for (int i = first; i < last; i++) {
        double logSlope = transform.computeLogSlope((values[i] + values[i + 1]) / 2);
        integral += Math.exp(logSlope) * (values[i + 1] - values[i]);
      }
      double rise = transform.apply(values[last]) - transform.apply(values[first]);
      assertEquals(rise, integral, RISE_TOLERANCE * rise, "the integral of exp(computeLogSlope)");
    }
  }

  /** A model file keeps only the name and the options, and a cluster gets a serialized copy. */
  @Test
  public void survivesSavingAndSerialization() {
    ContractAssertions.assertWellNamed(provider());
    assertFalse(provider().optionNames().contains("name"), "the option 'name' is reserved");
    for (Transform transform : estimateTransforms()) {
      assertEquals(provider().name(), transform.name(), "the transform's name");
      assertTrue(
          provider().optionNames().containsAll(transform.options().values().keySet()),
          "optionNames() must list every option");
      Transform saved = provider().create(transform.options());
      for (Transform copy :
          List.of(saved, ContractAssertions.serializedCopy(transform, Transform.class))) {
        for (double value : values()) {
          assertEquals(transform.apply(value), copy.apply(value), "apply of a copy");
          assertEquals(transform.undo(value), copy.undo(value), "undo of a copy");
        }
      }
    }
  }

  private List<Transform> estimateTransforms() {
    ColumnProfile column =
        new ColumnProfile(new NumberColumn("x", values()), ColumnProfile.Kind.UNKNOWN);
    return options().stream().map(given -> provider().estimate(column, given)).toList();
  }
}

package org.bdmrf.function;

import java.util.Locale;
import java.util.Set;
import org.bdmrf.data.InputException;
import org.bdmrf.family.FamilyOptions;

/** The built-in covariate functions. Each is a curve in z = (statistic - center) / scale. */
public enum Curve {
  TANH("tanh z, between -1 and 1"),
  STEP("1 where z is above 0, and otherwise 0"),
  SIN("sin z"),
  SQUARE("z squared"),
  ABS("the size of z"),
  EXP("exp z"),
  LOG1P("log(1 + z)");

  private final String description;

  Curve(String description) {
    this.description = description;
  }

  /** The curve of the statistic itself. */
  public CovariateFunction function() {
    return function(0, 1);
  }

  public CovariateFunction function(double center, double scale) {
    if (!(Double.isFinite(center) && Double.isFinite(scale) && scale > 0)) {
      throw new InputException(
          "The function %s needs a finite centre and a scale above 0.", getLabel());
    }
    return new Scaled(this, center, scale);
  }

  public FunctionProvider provider() {
    return new Provider(this);
  }

  private String getLabel() {
    return name().toLowerCase(Locale.ROOT);
  }

  private record Scaled(Curve curve, double center, double scale) implements CovariateFunction {
    @Override
    public double apply(double statistic) {
      double z = (statistic - center) / scale;
      return switch (curve) {
        case TANH -> Math.tanh(z);
        case STEP -> z > 0 ? 1 : 0;
        case SIN -> Math.sin(z);
        case SQUARE -> z * z;
        case ABS -> Math.abs(z);
        case EXP -> Math.exp(z);
        case LOG1P -> z > -1 ? Math.log1p(z) : Double.NaN;
      };
    }

    @Override
    public Range range(Range statistics) {
      if (curve == SIN) {
        return new Range(-1, 1);
      }
      Range ends = Range.between(apply(statistics.low()), apply(statistics.high()));
      boolean turns = !isMonotone() && statistics.low() < center && center < statistics.high();
      return turns ? new Range(0, ends.high()) : ends;
    }

    @Override
    public boolean isMonotone() {
      return curve != SIN && curve != SQUARE && curve != ABS;
    }

    @Override
    public String name() {
      return curve.getLabel();
    }

    @Override
    public FamilyOptions options() {
      return FamilyOptions.NONE.with("centre", center).with("scale", scale);
    }
  }

  private record Provider(Curve curve) implements FunctionProvider {
    @Override
    public String name() {
      return curve.getLabel();
    }

    @Override
    public String description() {
      return curve.description;
    }

    @Override
    public Set<String> optionNames() {
      return Set.of("centre", "scale");
    }

    @Override
    public CovariateFunction create(FamilyOptions options) {
      return curve.function(
          options.has("centre") ? options.number("centre") : 0,
          options.has("scale") ? options.number("scale") : 1);
    }
  }
}

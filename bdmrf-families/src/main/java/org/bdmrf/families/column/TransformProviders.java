package org.bdmrf.families.column;

import java.util.Arrays;
import java.util.Set;
import org.bdmrf.data.InputException;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.Transform;
import org.bdmrf.family.TransformProvider;

/** The providers of the built-in transforms. */
public final class TransformProviders {
  private TransformProviders() {}

  /** The numbers as they are. */
  public static final class IdentityProvider implements TransformProvider {
    /** For ServiceLoader. */
    public IdentityProvider() {}

    @Override
    public String name() {
      return "none";
    }

    @Override
    public String description() {
      return "the numbers as they are";
    }

    @Override
    public Transform create(FamilyOptions options) {
      return Transform.NONE;
    }
  }

  /** The natural logarithm. */
  public static final class LogarithmProvider implements TransformProvider {
    /** For ServiceLoader. */
    public LogarithmProvider() {}

    @Override
    public String name() {
      return "log";
    }

    @Override
    public String description() {
      return "the natural logarithm";
    }

    @Override
    public Transform create(FamilyOptions options) {
      return new Transform.Logarithm();
    }
  }

  /** The standard normal quantile of each rank. */
  public static final class NormalScoresProvider implements TransformProvider {
    /** For ServiceLoader. */
    public NormalScoresProvider() {}

    @Override
    public String name() {
      return "normal-scores";
    }

    @Override
    public String description() {
      return "the standard normal quantile of each rank";
    }

    @Override
    public Set<String> optionNames() {
      return Set.of("whole", "values", "scores", "from", "to");
    }

    @Override
    public Transform estimate(ColumnProfile column, FamilyOptions given) {
      return given.values().isEmpty() ? NormalScoring.transform(column) : create(given);
    }

    @Override
    public Transform create(FamilyOptions options) {
      double[] values = getNumbers(options, "values");
      double[] scores = getNumbers(options, "scores");
      double[] starts = getNumbers(options, "from");
      double[] ends = getNumbers(options, "to");
      int count = values.length;
      if (scores.length != count || starts.length != count - 1 || ends.length != count - 1) {
        throw new InputException(
            "\"scores\" needs as many numbers as \"values\", and \"from\" and \"to\" one fewer.");
      }
      double[] from = new double[count];
      from[0] = Double.NEGATIVE_INFINITY;
      System.arraycopy(starts, 0, from, 1, count - 1);
      double[] to = Arrays.copyOf(ends, count);
      to[count - 1] = Double.POSITIVE_INFINITY;
      for (int k = 0; k < count; k++) {
        boolean increasing =
            k == 0
                || (values[k - 1] < values[k] && scores[k - 1] < scores[k] && to[k - 1] <= from[k]);
        if (!increasing || from[k] > to[k]) {
          throw new InputException("The knots must rise, but knot %d does not.", k + 1);
        }
      }
      if (!(options.values().get("whole") instanceof Boolean whole)) {
        throw new InputException("The option 'whole' must be true or false.");
      }
      return new Transform.NormalScores(values, scores, from, to, whole);
    }

    private static double[] getNumbers(FamilyOptions options, String name) {
      if (!options.list(name).stream().allMatch(Number.class::isInstance)) {
        throw new InputException("The option '%s' must be a list of numbers.", name);
      }
      return options.list(name).stream()
          .mapToDouble(item -> ((Number) item).doubleValue())
          .toArray();
    }
  }
}

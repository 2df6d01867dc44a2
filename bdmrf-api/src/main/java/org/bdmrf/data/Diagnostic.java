package org.bdmrf.data;

import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finding that accompanies a result. Programs branch on its kind; people read its message.
 *
 * @param variables the columns or variables that it concerns; empty if it concerns the whole result
 */
public record Diagnostic(Kind kind, List<String> variables, Message message)
    implements Serializable {

  /** What a diagnostic reports. Later releases may add kinds. */
  public enum Kind {
    // Input.
    /** The reader skipped, merged or reinterpreted part of a file. */
    INPUT_INTERPRETED,
    /** A model's variable has no column in the table. */
    MISSING_COLUMN,
    /** The table may not have been prepared by the model's recipe. */
    RECIPE_UNVERIFIED,

    // The estimate.
    CONSTANT_VARIABLE,
    EMPTY_GRAPH,
    /** The data show edges whose signs the declared families do not allow. */
    FORBIDDEN_EDGES,
    MISSING_VALUES_IMPUTED,
    NOT_CONVERGED,
    OUTLIERS_DOWN_WEIGHTED,
    DEPTH_ADJUSTED,
    /** A panel is too short or too small for a temporal network. */
    TOO_FEW_WAVES,
    UNTESTED_PAIRS,

    // The joint model.
    MEANS_UNMATCHED,
    /** The joint model would not normalize with some pointers that the data show. */
    POINTERS_OMITTED,
    /** The joint model's weights were shrunk. The estimate is unaffected. */
    WEIGHTS_SHRUNK,

    // Sampling.
    SAMPLING_LIMITATION,

    // Resampling.
    CHECKPOINT_RESUMED,
    DEGENERATE_RESAMPLES,
    RESAMPLING_LIMITATION
  }

  public Diagnostic {
    variables = List.copyOf(variables);
  }

  /** Takes the format and arguments of {@link Message#of}. */
  public static Diagnostic of(Kind kind, String format, @Nullable Object... arguments) {
    return new Diagnostic(kind, List.of(), Message.of(format, arguments));
  }

  public Diagnostic withVariables(Collection<String> names) {
    return new Diagnostic(kind, List.copyOf(names), message);
  }

  @Override
  public String toString() {
    return message.toString();
  }
}

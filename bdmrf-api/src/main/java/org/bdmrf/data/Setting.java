package org.bdmrf.data;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A parameter that a {@link Message} can refer to. Each front end renders it in its own syntax, so
 * no library message names a command-line option.
 */
public enum Setting {
  // Reading a table.
  DECIMAL,
  ENCODING,
  MISSING_MARKERS,
  NOT_MISSING,
  NO_TRANSPOSE,
  SHEET,
  TRANSPOSE,

  // Describing its columns.
  BEFORE,
  BLOCK,
  COLUMNS,
  COVARIATES,
  FAMILY,
  FREQUENCIES,
  IGNORE,
  INDEPENDENT_ROWS,
  OFFSET,
  PARENTS,
  SURVIVAL,
  WEIGHTS,

  // Preparing tables.
  COUNTS,
  ID,
  MIN_COUNT,
  NO_COUNTS,
  POWER,
  RECIPE,
  TOP,
  TRANSPOSED,

  // Time.
  BANDWIDTH,
  DAY,
  KEEP_TRENDS,
  LAG,
  PERSON,
  PER_PERSON,
  POINTS,
  TIME,
  TIME_VARYING,

  // Selection.
  BETA,
  CURVES,
  ESTIMATOR,
  FDR,
  FOLDS,
  FORBID,
  GAMMA,
  LAMBDA,
  MU,
  NEGLIGIBLE,
  OUTLIERS,
  FACTORS,
  REQUIRE,
  RULE,
  SELECT,
  SUBSAMPLES,

  // Regularization paths.
  LAMBDA_MAX,
  LAMBDA_MIN,
  MU_RATIO,
  STEPS,

  // Higher-order terms.
  AT,
  MODERATORS,
  ORDER,
  POINTER,

  // Resampling.
  BY,
  CASE_DROPS,
  HELD_OUT,
  PAIRED,
  PERMUTATIONS,
  REPLICATES,

  // Sampling and queries.
  CHAINS,
  CONDITIONS,
  DRAWS,
  INTERVENTIONS,
  METHOD,
  QUERY,
  ROWS,
  SAMPLER,
  SCORES,
  SWEEPS,
  TIME_LIMIT,

  // Figures.
  AROUND,
  COLOR_BY,
  DEPTH,
  LAYOUT,
  NETWORK,
  THRESHOLD,
  // Execution and output.
  ENGINE,
  MASTER,
  OUTPUT,
  PLUGINS,
  QUIET;

  /** The name in Java's convention, such as {@code lambdaMax}. */
  public String parameterName() {
    return Pattern.compile("_(.)")
        .matcher(name().toLowerCase(Locale.ROOT))
        .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
  }
}

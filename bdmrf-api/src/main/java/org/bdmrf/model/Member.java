package org.bdmrf.model;

import java.io.Serializable;
import java.util.List;
import org.bdmrf.data.InputException;
import org.bdmrf.function.CovariateFunction;
import org.jspecify.annotations.Nullable;

/**
 * One factor of a term: a component of a variable's statistic, or a function of it.
 *
 * @param component the level's index for a variable with many levels, and otherwise 0
 * @param function what the statistic passes through, or null if it enters as it is
 */
public record Member(String variable, int component, @Nullable CovariateFunction function)
    implements Serializable {
  public Member(String variable) {
    this(variable, 0);
  }

  public Member(String variable, int component) {
    this(variable, component, null);
  }

  public Member(String variable, CovariateFunction function) {
    this(variable, 0, function);
  }

  /** The indicator of one level of a variable that has an indicator for each. */
  public static Member level(Variable variable, String level) {
    List<String> levels = variable.family().levels();
    if (levels.size() != variable.family().dimension()) {
      throw new InputException(
          "'%s' has the family %s, which has no indicator for each level. Name it without one.",
          variable.name(), variable.family().name());
    }
    return new Member(variable.name(), variable.requireLevelIndex(level));
  }
}

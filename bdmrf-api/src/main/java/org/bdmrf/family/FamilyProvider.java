package org.bdmrf.family;

import java.util.Optional;
import java.util.Set;
import org.bdmrf.data.InputException;
import org.bdmrf.plugin.Plugin;

/** Builds the families of one name. Errors in the options are {@link InputException}s. */
public interface FamilyProvider extends Plugin {
  /** The options that the family knows. Callers reject any other. */
  default Set<String> optionNames() {
    return Set.of();
  }

  /** The family that a model file describes. */
  Family create(FamilyOptions options);

  /** The family for a column, with the options that were not given estimated from it. */
  default Family estimate(ColumnProfile column, FamilyOptions given) {
    return create(given);
  }

  /** Whether this family suits a column that has none declared, and how well. */
  default Optional<Suggestion> suggest(ColumnProfile column) {
    return Optional.empty();
  }
}

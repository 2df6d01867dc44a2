package org.bdmrf.family;

import java.util.Set;
import org.bdmrf.data.InputException;
import org.bdmrf.plugin.Plugin;

/** Builds the transforms of one name. An invalid option is an {@link InputException}. */
public interface TransformProvider extends Plugin {
  /** The options that the transform takes, of which none is "name". Callers reject any other. */
  default Set<String> optionNames() {
    return Set.of();
  }

  /** The transform that a model file describes. */
  Transform create(FamilyOptions options);

  /** The transform for a numeric column, with the options that were not given estimated from it. */
  default Transform estimate(ColumnProfile column, FamilyOptions given) {
    return create(given);
  }
}

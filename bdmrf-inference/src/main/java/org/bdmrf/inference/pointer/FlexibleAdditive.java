package org.bdmrf.inference.pointer;

import static org.bdmrf.inference.pointer.MixtureStructure.NIL;

import java.util.stream.Stream;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.Signs;
import org.bdmrf.inference.solver.Response;

/**
 * The model that a pointer must beat: the additive regression on all variables that either model
 * uses, with splines in the targets and in the curved links. Its error is a mixture of locations,
 * whose probabilities depend on the targets and the context: it can be skewed, heavy-tailed, and of
 * varying width.
 */
record FlexibleAdditive(Design design, ChildSample sample, ChildSearch.Request request) {
  /** A center and two tails. The additive regression has more if the pointer has more branches. */
  private static final int MIN_LOCATION_COUNT = 3;

  /** Extends the structure of the child's selected regression. */
  MixtureStructure buildStructure(MixtureStructure additive, MixtureStructure pointer) {
    MixtureStructure structure = additive;
    for (int variable :
        Stream.concat(pointer.targets().stream(), pointer.context().stream()).toList()) {
      // Locations that each depend on a target's few levels would be the pointer itself.
      boolean setsWidthOnly =
          pointer.targets().contains(variable) && !design.family(variable).levels().isEmpty();
      structure =
          setsWidthOnly ? structure.withNilContext(variable) : structure.withContext(variable);
      if (design.signs(request.child(), variable) != Signs.NEITHER) {
        structure = structure.withShared(variable);
      }
    }
    for (int variable :
        Stream.concat(pointer.targets().stream(), request.curved().stream()).toList()) {
      if (design.family(variable).dimension() == 1) {
        structure = structure.withShared(sample.getSplineIndex(variable));
      }
    }
    // Labels have no error distribution, and there the locations would only imitate the pointer.
    int locationCount =
        design.family(request.child()).levels().isEmpty()
                || Response.of(design, request.child()).hasDispersion()
            ? Math.max(MIN_LOCATION_COUNT, pointer.branches().size())
            : 1;
    for (int i = 1; i < locationCount; i++) {
      structure = structure.withBranch(NIL - i);
    }
    return structure;
  }
}

package org.bdmrf.inference.joint;

import java.util.List;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.model.Model;

/**
 * A model that can be sampled.
 *
 * @param diagnostics which weights were shrunk, and which means could not be matched
 */
public record JointModel(Model model, List<Diagnostic> diagnostics) {}

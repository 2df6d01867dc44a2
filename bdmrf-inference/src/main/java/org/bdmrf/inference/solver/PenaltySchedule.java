package org.bdmrf.inference.solver;

import java.io.Serializable;
import java.util.List;
import org.bdmrf.estimation.Penalty;

/** A node, and the penalties at which to solve it in turn. */
public record PenaltySchedule(int node, List<Penalty> penalties) implements Serializable {}

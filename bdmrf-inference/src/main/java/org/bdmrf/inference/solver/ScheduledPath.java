package org.bdmrf.inference.solver;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.NodePath;
import org.bdmrf.estimation.Penalty;

/** Follows a schedule and keeps every fit. */
final class ScheduledPath implements NodePath {
  private final PenaltySchedule schedule;
  private final List<NodeFit> fits = new ArrayList<>();

  ScheduledPath(PenaltySchedule schedule) {
    this.schedule = schedule;
  }

  @Override
  public int node() {
    return schedule.node();
  }

  @Override
  public Optional<Penalty> next() {
    List<Penalty> penalties = schedule.penalties();
    return fits.size() < penalties.size()
        ? Optional.of(penalties.get(fits.size()))
        : Optional.empty();
  }

  @Override
  public void accept(NodeFit fit) {
    fits.add(fit);
  }

  List<NodeFit> fits() {
    return fits;
  }
}

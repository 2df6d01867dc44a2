package org.bdmrf.app;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.bootstrap.Uncertainty;
import org.bdmrf.inference.moderation.ModeratedFit;
import org.bdmrf.inference.order.OrderRanking;
import org.bdmrf.inference.prediction.Scores;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.TransientEdge;
import org.bdmrf.inference.time.TimeVaryingFit;

/** A learned network, which predicts, simulates, scores and writes itself. */
public final class FitResult extends Result<Analysis> {
  private final BlockModel model;
  private final List<Object> extensions;

  FitResult(
      Analysis analysis,
      BlockModel model,
      List<Object> extensions,
      RunLog log,
      Consumer<Path> writer) {
    super(() -> analysis, log, writer);
    this.model = model;
    this.extensions = List.copyOf(extensions);
  }

  /** The linked pairs, strongest first. */
  public List<Edge> edges() {
    return value().fit().edges();
  }

  /** For each child that has a pointer, its targets and then nil. */
  public List<TransientEdge> transientEdges() {
    return value().fit().transientEdges();
  }

  public BlockModel model() {
    return model;
  }

  /** Present if the request named moderators or an order above 2. */
  public Optional<ModeratedFit> moderation() {
    return findExtension(ModeratedFit.class);
  }

  /** Present if the request asked for time-varying networks. */
  public Optional<TimeVaryingFit> timeVarying() {
    return findExtension(TimeVaryingFit.class);
  }

  /** Present for the result of {@link Bdmrf#bootstrap}. */
  public Optional<Uncertainty> uncertainty() {
    return findExtension(Uncertainty.class);
  }

  /** Present for the result of {@link Bdmrf#order}. */
  public Optional<OrderRanking> orderRanking() {
    return findExtension(OrderRanking.class);
  }

  public Predictions predict(DataSource data) {
    return model.predict(data);
  }

  public Scores score(DataSource data) {
    return model.score(data);
  }

  public TableResult simulate(int rowCount) {
    return model.simulate(SimulationRequest.of(rowCount));
  }

  private <T> Optional<T> findExtension(Class<T> type) {
    return extensions.stream().filter(type::isInstance).map(type::cast).findFirst();
  }
}

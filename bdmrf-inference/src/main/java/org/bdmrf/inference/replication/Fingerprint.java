package org.bdmrf.inference.replication;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeSet;
import org.bdmrf.inference.resampling.Resamples;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.model.Block;
import org.bdmrf.model.Dataset;
import org.bdmrf.selection.GraphSelector;

/** A digest of all that replicates depend on, the same in every process. */
final class Fingerprint {
  /** Changes with the layout of {@link ReplicateBytes}. */
  private static final int FORMAT = 1;

  private final MessageDigest digest;

  private Fingerprint() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256.", e);
    }
  }

  static String of(Replicator replicator, Resamples resamples, List<NetworkEstimate> estimates) {
    Fingerprint fingerprint = new Fingerprint();
    Refitter refitter = replicator.refitter();
    FitSettings settings = refitter.settings();
    fingerprint.add(
        FORMAT,
        refitter.estimator().name(),
        replicator.oneStep() != null,
        settings.rule(),
        settings.constraints(),
        settings.seed());
    fingerprint.addSelector(settings.selection());
    fingerprint.addData(refitter.data());
    fingerprint.add(replicator.measures(), Arrays.toString(replicator.bridges().parts()));
    fingerprint.add(resamples.getClass().getName(), resamples.count());
    fingerprint.add(Arrays.toString(resamples.copies(0)));
    for (NetworkEstimate estimate : estimates) {
      fingerprint.add(estimate.selection().description());
      fingerprint.addNumbers(estimate.edges().stream().mapToDouble(Edge::weight).toArray());
    }
    return HexFormat.of().formatHex(fingerprint.digest.digest());
  }

  /** A plugin's {@code toString} need not show its settings, but its serialized form holds them. */
  private void addSelector(GraphSelector selector) {
    try (var out =
        new ObjectOutputStream(new DigestOutputStream(OutputStream.nullOutputStream(), digest))) {
      out.writeObject(selector);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "The selector '" + selector.name() + "' is not serializable.", e);
    }
  }

  private void addData(Dataset data) {
    for (Block block : data.graph().blocks()) {
      add(block.name(), block.parents(), block.covariates());
      block.variables().forEach(v -> add(v.name(), v.family().name(), v.family().levels()));
    }
    data.values().forEach(this::addNumbers);
    addNumbers(data.weights().values());
    add(Arrays.toString(data.clusters().clusterOfRow()));
    add(data.weights().sampleSize(), new TreeSet<>(data.offsets()));
  }

  private void add(Object... parts) {
    digest.update(Arrays.toString(parts).getBytes(StandardCharsets.UTF_8));
  }

  private void addNumbers(double[] values) {
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * values.length);
    bytes.asDoubleBuffer().put(values);
    digest.update(bytes);
  }
}

package org.bdmrf.inference.replication;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A replicate as an entry in a journal: numbers and text only, each list after its length. */
final class ReplicateBytes {
  private ReplicateBytes() {}

  static byte[] encode(Replicate replicate) {
    List<byte[]> defects =
        replicate.defects().stream().map(text -> text.getBytes(StandardCharsets.UTF_8)).toList();
    int size = 1 + 3 * Integer.BYTES + 3 * Long.BYTES * replicate.pairs().length;
    size += replicate.centralities().stream().mapToInt(row -> 4 + 8 * row.length).sum();
    size += defects.stream().mapToInt(text -> Integer.BYTES + text.length).sum();
    ByteBuffer out = ByteBuffer.allocate(size).putInt(replicate.pairs().length);
    Arrays.stream(replicate.pairs()).forEach(out::putLong);
    Arrays.stream(replicate.weights()).forEach(out::putDouble);
    Arrays.stream(replicate.strengths()).forEach(out::putDouble);
    out.putInt(replicate.centralities().size());
    for (double[] values : replicate.centralities()) {
      out.putInt(values.length);
      Arrays.stream(values).forEach(out::putDouble);
    }
    out.putInt(defects.size());
    defects.forEach(text -> out.putInt(text.length).put(text));
    return out.put((byte) (replicate.failed() ? 1 : 0)).array();
  }

  static Replicate decode(byte[] entry) {
    ByteBuffer in = ByteBuffer.wrap(entry);
    long[] pairs = new long[in.getInt()];
    Arrays.setAll(pairs, _ -> in.getLong());
    double[] weights = readDoubles(in, pairs.length);
    double[] strengths = readDoubles(in, pairs.length);
    List<double[]> centralities = new ArrayList<>();
    for (int remaining = in.getInt(); remaining > 0; remaining--) {
      centralities.add(readDoubles(in, in.getInt()));
    }
    List<String> defects = new ArrayList<>();
    for (int remaining = in.getInt(); remaining > 0; remaining--) {
      byte[] text = new byte[in.getInt()];
      in.get(text);
      defects.add(new String(text, StandardCharsets.UTF_8));
    }
    return new Replicate(pairs, weights, strengths, centralities, defects, in.get() == 1);
  }

  private static double[] readDoubles(ByteBuffer in, int count) {
    double[] values = new double[count];
    Arrays.setAll(values, _ -> in.getDouble());
    return values;
  }
}

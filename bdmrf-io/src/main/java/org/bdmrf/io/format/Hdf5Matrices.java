package org.bdmrf.io.format;

import java.util.stream.IntStream;
import org.bdmrf.data.InputException;

/** Reads a matrix of cells by features from HDF5, in slices that bound the temporary memory. */
final class Hdf5Matrices {
  private static final int SLICE_LENGTH = 1 << 21;

  private Hdf5Matrices() {}

  /** The number of nonzero entries, and so the memory, is extrapolated after each slice. */
  static SparseMatrixBuilder readDense(Hdf5Node dataset) {
    long[] shape = dataset.getDimensions();
    SizeLimits.requireShape(dataset.source(), shape[0], shape[1]);
    int rowsPerSlice = (int) (SLICE_LENGTH / shape[1]);
    SparseMatrixBuilder matrix = new SparseMatrixBuilder(dataset.source(), shape[0], shape[1], 0);
    for (long start = 0; start < shape[0]; start += rowsPerSlice) {
      double[] values = dataset.readSlice(start, (int) Math.min(rowsPerSlice, shape[0] - start));
      for (int index = 0; index < values.length; index++) {
        matrix.add(start + index / shape[1], index % shape[1], values[index]);
      }
      matrix.requireHeap((double) shape[0] * shape[1] / (start * shape[1] + values.length));
    }
    return matrix;
  }

  /**
   * Reads the datasets data, indices and indptr of a matrix that is compressed by cell or by
   * feature.
   */
  static SparseMatrixBuilder readCompressed(
      Hdf5Node group, long cellCount, long featureCount, boolean byCell) {
    Hdf5Node data = group.getDescendant("data");
    Hdf5Node indices = group.getDescendant("indices");
    long entryCount = data.getDimensions()[0];
    SparseMatrixBuilder matrix =
        new SparseMatrixBuilder(group.source(), cellCount, featureCount, entryCount);
    double[] offsets =
        group.getDescendant("indptr").readSlice(0, (int) (byCell ? cellCount : featureCount) + 1);
    if (offsets[0] != 0
        || offsets[offsets.length - 1] != (double) entryCount
        || IntStream.range(1, offsets.length)
            .anyMatch(index -> offsets[index] < offsets[index - 1])) {
      throw new InputException(
          "%s: '%sindptr' does not ascend from 0 to the %,d entries. Export the matrix again.",
          group.source(), group.node().getPath(), entryCount);
    }
    int major = 0;
    for (long start = 0; start < entryCount; start += SLICE_LENGTH) {
      int length = (int) Math.min(SLICE_LENGTH, entryCount - start);
      double[] values = data.readSlice(start, length);
      double[] minors = indices.readSlice(start, length);
      for (int index = 0; index < length; index++) {
        while (start + index >= (long) offsets[major + 1]) {
          major++;
        }
        long minor = (long) minors[index];
        matrix.add(byCell ? major : minor, byCell ? minor : major, values[index]);
      }
    }
    return matrix;
  }
}

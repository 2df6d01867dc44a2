package org.bdmrf.inference.solver;

import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.numerics.Kernels;
import org.jspecify.annotations.Nullable;

/**
 * The correlations of all columns. While the heap allows, they are stored, a band of rows at a time
 * as they are needed; otherwise each working set computes its own rows. An entry has the same bits
 * either way, so the heap's size changes no result.
 */
final class Gram {
  /** The serial collector's old generation is two thirds of the heap, and also holds the data. */
  private static final double MAX_HEAP_FRACTION = 0.5;

  /**
   * Each column is read from memory once for a band. A band of full chunks takes 256 KB of cache.
   */
  private static final int BAND_ROWS = 64;

  private final Design design;
  private final Kernels kernels;
  private final int[] allColumns;
  private final Object[] bandLocks;

  /** Soft, since concurrent resamples each have a matrix. Null until computed. */
  private final AtomicReferenceArray<@Nullable SoftReference<float[][]>> bands;

  /** Turns false once a band has been collected: to compute it again would evict another. */
  private volatile boolean isStored;

  Gram(Design design, Kernels kernels, int[] allColumns, boolean isStored) {
    this.allColumns = allColumns;
    this.design = design;
    this.kernels = kernels;
    this.isStored = isStored;
    bandLocks = new Object[Math.ceilDiv(allColumns.length, BAND_ROWS)];
    Arrays.setAll(bandLocks, _ -> new Object());
    bands = new AtomicReferenceArray<>(bandLocks.length);
  }

  static boolean fitsInHeap(Design design) {
    return (double) Float.BYTES * design.columns() * design.columns()
        <= MAX_HEAP_FRACTION * Runtime.getRuntime().maxMemory();
  }

  /** Gives each set the rows of its slots, and a quadratic node its own row. */
  void fetch(List<WorkingSet> sets) {
    BitSet needed = new BitSet();
    for (int i = 0; !isStored && i < sets.size(); i++) {
      WorkingSet set = sets.get(i);
      for (int slot = set.gramRows.length; slot < set.slots; slot++) {
        needed.set(set.columns[slot]);
      }
      if (needsNodeRow(set)) {
        needed.set(design.firstColumn(set.node));
      }
    }
    // One product reads the design once for all the sets.
    int[] computed = needed.isEmpty() ? new int[0] : needed.stream().toArray();
    float[][] rows = new float[computed.length][Design.padded(allColumns.length)];
    if (computed.length > 0) {
      fillRows(computed, allColumns, allColumns.length, rows);
    }
    for (WorkingSet set : sets) {
      if (needsNodeRow(set)) {
        set.nodeGramRow = getRow(design.firstColumn(set.node), computed, rows);
      }
      int known = set.gramRows.length;
      set.gramRows = Arrays.copyOf(set.gramRows, set.slots);
      for (int slot = known; slot < set.slots; slot++) {
        set.gramRows[slot] = getRow(set.columns[slot], computed, rows);
      }
    }
  }

  private void fetch(WorkingSet set) {
    if (set.gramRows.length < set.slots) {
      fetch(List.of(set));
    }
  }

  private boolean needsNodeRow(WorkingSet set) {
    return set.gramRows.length == 0 && design.family(set.node) instanceof QuadraticFamily;
  }

  private float[] getRow(int column, int[] computed, float[][] computedRows) {
    int index = Arrays.binarySearch(computed, column);
    return index >= 0 ? computedRows[index] : fetchBand(column / BAND_ROWS)[column % BAND_ROWS];
  }

  private float[][] fetchBand(int index) {
    float[][] band = findBand(index);
    if (band == null) {
      synchronized (bandLocks[index]) {
        band = findBand(index);
        if (band == null) {
          if (bands.get(index) != null) {
            isStored = false;
          }
          band = computeBand(index);
          bands.set(index, new SoftReference<>(band));
        }
      }
    }
    return band;
  }

  private float @Nullable [][] findBand(int index) {
    SoftReference<float[][]> reference = bands.get(index);
    return reference == null ? null : reference.get();
  }

  /** Computes no band for a few entries. */
  double[][] entries(int[] rowIndexes, int[] columns, int count) {
    double[][] entries = new double[rowIndexes.length][count];
    for (int i = 0; i < entries.length; i++) {
      float[][] band = findBand(rowIndexes[i] / BAND_ROWS);
      if (band == null) {
        return roundToFloat(computeProducts(rowIndexes, columns, count));
      }
      float[] row = band[rowIndexes[i] % BAND_ROWS];
      for (int j = 0; j < count; j++) {
        entries[i][j] = row[columns[j]];
      }
    }
    return entries;
  }

  private static double[][] roundToFloat(double[][] products) {
    for (double[] row : products) {
      for (int j = 0; j < row.length; j++) {
        row[j] = (float) row[j];
      }
    }
    return products;
  }

  /** Writes the entries of some rows in the first {@code count} of some columns. */
  private void fillRows(int[] rowIndexes, int[] columns, int count, float[][] rows) {
    double[][] products = computeProducts(rowIndexes, columns, count);
    for (int i = 0; i < rows.length; i++) {
      scatter(products[i], columns, rows[i]);
    }
  }

  private double[][] computeProducts(int[] rowIndexes, int[] columns, int count) {
    double[][] products = new double[rowIndexes.length][count];
    float[][] left = new float[rowIndexes.length][];
    for (int chunk = 0; chunk < design.chunkCount(); chunk++) {
      for (int i = 0; i < left.length; i++) {
        left[i] = design.chunk(chunk)[rowIndexes[i]];
      }
      kernels.addProducts(design.chunk(chunk), columns, count, left, left.length, products);
    }
    return products;
  }

  /** Writes a quadratic node's scores at a set's coefficients, for the design's first columns. */
  void computeScores(WorkingSet set, float[] scores) {
    float[] negated = new float[set.slots];
    for (int slot = 0; slot < set.slots; slot++) {
      negated[slot] = (float) -set.coefficients[slot];
    }
    fetch(set);
    System.arraycopy(set.nodeGramRow, 0, scores, 0, scores.length);
    addCombination(set, negated, scores);
  }

  /** Adds to the target the row of each slot of a set, times the slot's scale. */
  void addCombination(WorkingSet set, float[] scales, float[] target) {
    fetch(set);
    kernels.addCombination(set.gramRows, allColumns, scales, set.slots, target);
  }

  /** Extends a set's Hessian to all its slots, for a loss that curves alike in every row. */
  void extendHessian(WorkingSet set, double curvature) {
    set.reserveHessian();
    fetch(set);
    int width = set.width;
    for (; set.hessianSlots < set.slots; set.hessianSlots++) {
      int added = set.hessianSlots;
      float[] entries = width == 1 ? set.hessian[added] : new float[added + 1];
      gather(set.gramRows, set.columns[added], added + 1, (float) curvature, entries);
      for (int c = 0; c < width; c++) {
        storeSymmetric(entries, added, width, c, set.hessian);
      }
    }
  }

  private static void storeSymmetric(
      float[] entries, int added, int width, int c, float[][] hessian) {
    int index = added * width + c;
    float[] addedRow = hessian[index];
    for (int slot = 0; slot <= added; slot++) {
      addedRow[slot * width + c] = entries[slot];
      hessian[slot * width + c][index] = entries[slot];
    }
  }

  /**
   * Reads down a column, since the last scan left those rows in the cache. It is a loop of its own,
   * so that the processor waits for many misses at once.
   */
  private static void gather(float[][] rows, int added, int count, float scale, float[] entries) {
    for (int i = 0; i < count; i++) {
      entries[i] = scale * rows[i][added];
    }
  }

  /** Mirrors the bands that are there. A product has the same bits either way round. */
  private float[][] computeBand(int index) {
    int first = index * BAND_ROWS;
    int[] rowIndexes =
        Arrays.copyOfRange(allColumns, first, Math.min(first + BAND_ROWS, allColumns.length));
    float[][] band = new float[rowIndexes.length][Design.padded(allColumns.length)];
    int[] unknown = new int[allColumns.length];
    int count = 0;
    for (int from = 0; from < allColumns.length; from += BAND_ROWS) {
      float[][] other = findBand(from / BAND_ROWS);
      if (other == null) {
        int length = Math.min(BAND_ROWS, allColumns.length - from);
        System.arraycopy(allColumns, from, unknown, count, length);
        count += length;
      } else {
        for (int i = 0; i < band.length; i++) {
          mirror(other, first + i, band[i], from);
        }
      }
    }
    fillRows(rowIndexes, unknown, count, band);
    return band;
  }

  private static void mirror(float[][] rows, int column, float[] target, int offset) {
    for (int i = 0; i < rows.length; i++) {
      target[offset + i] = rows[i][column];
    }
  }

  private static void scatter(double[] products, int[] columns, float[] target) {
    for (int i = 0; i < products.length; i++) {
      target[columns[i]] = (float) products[i];
    }
  }
}

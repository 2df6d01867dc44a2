package org.bdmrf.mixedmarkov.field;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.mixedmarkov.elimination.StateIterator;
import org.bdmrf.mixedmarkov.model.Posterior;

/**
 * A posterior as a plain Markov field. Its first variables stand for the model's, with one state
 * where they are observed or split into bits. Its factors are the model's, then the equality
 * constraints of pulled-back values, then a table of ones for each of the model's variables.
 */
public final class Field {
  private final int[] sizes;
  private final List<FieldFactor> factors;
  private final SlotMapping[] mappings;

  Field(int[] sizes, List<FieldFactor> factors, SlotMapping[] mappings) {
    this.sizes = sizes;
    this.factors = factors;
    this.mappings = mappings;
  }

  public static Field of(Posterior posterior, Encoding encoding) {
    return new FieldBuilder(posterior, encoding).build();
  }

  public int[] sizes() {
    return sizes;
  }

  public List<FieldFactor> factors() {
    return factors;
  }

  public int[][] scopes() {
    int[][] scopes = new int[factors.size()][];
    Arrays.setAll(scopes, factor -> factors.get(factor).scope());
    return scopes;
  }

  public double[][] buildLogTables() {
    double[][] tables = new double[factors.size()][];
    Arrays.setAll(tables, factor -> factors.get(factor).buildLogTable(sizes));
    return tables;
  }

  double countCells() {
    return StateIterator.countCells(scopes(), sizes);
  }

  /** The field's variables that stand for one of the model's. */
  IntStream streamDigits(int variable) {
    return Arrays.stream(mappings[variable].variables());
  }

  /** The index of the table of ones for one of the model's variables. */
  public int getMarginalFactor(int variable) {
    return factors.size() - mappings.length + variable;
  }

  /** The distribution of one of the model's variables, from that of its table of ones. */
  public double[] decodeMarginal(int variable, int size, double[] cells) {
    double total = 0;
    for (double cell : cells) {
      total += cell;
    }
    double[] marginal = new double[size];
    for (int cell = 0; cell < Math.min(size, cells.length); cell++) {
      marginal[mappings[variable].states()[cell]] = cells[cell] / total;
    }
    return marginal;
  }

  /** The states of the model's variables, from those of the field's. */
  public int[] decode(int[] states) {
    int[] decoded = new int[mappings.length];
    for (int variable = 0; variable < mappings.length; variable++) {
      SlotMapping mapping = mappings[variable];
      decoded[variable] =
          mapping.states()[StateIterator.computeCellIndex(mapping.variables(), sizes, states)];
    }
    return decoded;
  }
}

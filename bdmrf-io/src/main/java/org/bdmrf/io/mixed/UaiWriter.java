package org.bdmrf.io.mixed;

import java.io.IOException;
import java.io.Writer;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.io.output.Content;
import org.bdmrf.mixedmarkov.graph.PlainField;
import org.bdmrf.mixedmarkov.model.Factor;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Slot;
import org.bdmrf.mixedmarkov.result.LogPartition;
import org.bdmrf.mixedmarkov.result.Marginals;
import org.bdmrf.mixedmarkov.result.Mode;

/** Writes models and answers in the layouts of the UAI inference competitions. */
public final class UaiWriter {
  private UaiWriter() {}

  /** The model's {@link PlainField}, whose first variables are the model's, in their order. */
  public static Content model(MixedMarkovModel mixed) {
    MixedMarkovModel model = PlainField.of(mixed);
    return out -> {
      out.write("MARKOV\n" + model.variables().size() + "\n");
      for (int variable = 0; variable < model.variables().size(); variable++) {
        out.write((variable == 0 ? "" : " ") + model.size(variable));
      }
      out.write("\n" + model.factors().size() + "\n");
      for (Factor factor : model.factors()) {
        out.write(Integer.toString(factor.scope().size()));
        for (Slot slot : factor.scope()) {
          out.write(" " + slot.variable());
        }
        out.write('\n');
      }
      for (Factor factor : model.factors()) {
        out.write('\n');
        writeArray(factor.tabulate().weights(), out);
        out.write('\n');
      }
    };
  }

  public static Content marginals(Marginals marginals) {
    return out -> {
      out.write("MAR\n" + marginals.probabilities().length);
      for (double[] probabilities : marginals.probabilities()) {
        out.write(' ');
        writeArray(probabilities, out);
      }
      out.write('\n');
    };
  }

  public static Content map(Mode mode) {
    int count = mode.model().variables().size();
    return out -> {
      out.write("MAP\n" + count);
      for (int variable = 0; variable < count; variable++) {
        out.write(" " + mode.states()[variable]);
      }
      out.write('\n');
    };
  }

  /** The number of the mode's variables, and then each one's index and state. */
  public static Content marginalMap(Mode mode) {
    return out -> {
      out.write("MMAP\n" + mode.variables().length);
      for (int variable : mode.variables()) {
        out.write(" " + variable + " " + mode.states()[variable]);
      }
      out.write('\n');
    };
  }

  /** In logs to base 10, as that layout has it. */
  public static Content partition(LogPartition partition) {
    return out -> out.write("PR\n" + NumberColumn.format(partition.value() / Math.log(10)) + "\n");
  }

  private static void writeArray(double[] numbers, Writer out) throws IOException {
    out.write(Integer.toString(numbers.length));
    for (double number : numbers) {
      out.write(' ');
      out.write(NumberColumn.format(number));
    }
  }
}

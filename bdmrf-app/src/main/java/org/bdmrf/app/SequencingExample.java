package org.bdmrf.app;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;

/**
 * The {@link Example} as a laboratory would deliver it: its genes among hundreds of unrelated ones,
 * read at uneven depths and in two batches.
 *
 * @param counts reads, with a row for each gene and a column for each sample
 * @param mutations a row for each sample, but for every hundredth
 * @param samples each sample's batch, depth in millions of reads, and clinical variables
 */
public record SequencingExample(Table counts, Table mutations, Table samples) {
  private static final int UNRELATED_GENES = 490;

  /** Unlinked in the true graph, so that only the batch makes them vary together. */
  private static final Set<String> DOUBLED_IN_BATCH_B = Set.of("KRT14", "CCNB1", "PTEN");

  /** A stream that the simulator does not use. */
  private static final long SEQUENCING_STREAM = -1;

  /** The seed of the genes' own traits, so that any other seed draws a cohort of the same kind. */
  private static final long GENOME_SEED = 0;

  /** A gene's expected reads in each sample, at a depth of one million. */
  private record Gene(String name, double[] rates) {}

  public static SequencingExample draw(int sampleCount, long seed, Plugins plugins, Engine engine) {
    Table truth = Example.table(sampleCount, seed, plugins, engine);
    RandomGenerator random = Seeds.stream(seed, SEQUENCING_STREAM);
    List<String> ids = createNumberedNames("sample", sampleCount);
    double[] depths = random.ints(sampleCount, 10, 50).asDoubleStream().toArray();
    LabelColumn batch =
        new LabelColumn("batch", List.of("A", "B"), random.ints(sampleCount, 0, 2).toArray());

    List<Gene> genes = new ArrayList<>();
    selectByPrefix(truth, "rna_")
        .forEach(level -> genes.add(createLinkedGene((NumberColumn) level, batch)));
    RandomGenerator genome = Seeds.stream(GENOME_SEED);
    createNumberedNames("G", UNRELATED_GENES)
        .forEach(name -> genes.add(drawUnrelatedGene(name, sampleCount, genome, random)));
    ScalarFamily poisson = (ScalarFamily) plugins.family("poisson").create(FamilyOptions.NONE);
    List<Column> counts = new ArrayList<>();
    counts.add(LabelColumn.of("gene", genes.stream().map(Gene::name).toList()));
    for (int sample = 0; sample < sampleCount; sample++) {
      double[] reads = new double[genes.size()];
      for (int gene = 0; gene < reads.length; gene++) {
        reads[gene] =
            poisson.sample(Math.log(depths[sample] * genes.get(gene).rates[sample]), random);
      }
      counts.add(new NumberColumn(ids.get(sample), reads));
    }

    Column id = LabelColumn.of("sample", ids);
    int[] genotyped =
        IntStream.range(0, sampleCount).filter(sample -> sample % 100 != 99).toArray();
    return new SequencingExample(
        new Table("counts", counts),
        concatenateColumns("mutations", List.of(id), selectByPrefix(truth, "mut_"))
            .selectRows(genotyped),
        concatenateColumns(
            "samples",
            List.of(id, batch, new NumberColumn("depth", depths)),
            selectByPrefix(truth, "clin_")));
  }

  private static Gene createLinkedGene(NumberColumn level, LabelColumn batch) {
    double[] rates = new double[level.size()];
    for (int sample = 0; sample < rates.length; sample++) {
      boolean doubled = DOUBLED_IN_BATCH_B.contains(level.name()) && batch.codes()[sample] == 1;
      rates[sample] = Math.pow(level.values()[sample] + 1, 2) * (doubled ? 2 : 1);
    }
    return new Gene(level.name(), rates);
  }

  private static Gene drawUnrelatedGene(
      String name, int sampleCount, RandomGenerator genome, RandomGenerator random) {
    double mean = genome.nextGaussian(1, 1.5);
    double standardDeviation = genome.nextDouble(0.1, 0.4);
    return new Gene(
        name,
        IntStream.range(0, sampleCount)
            .mapToDouble(_ -> Math.exp(random.nextGaussian(mean, standardDeviation)))
            .toArray());
  }

  /** The columns with a prefix, renamed without it. */
  private static List<Column> selectByPrefix(Table truth, String prefix) {
    return truth.columns().stream()
        .filter(column -> column.name().startsWith(prefix))
        .map(column -> column.withName(column.name().substring(prefix.length())))
        .toList();
  }

  private static Table concatenateColumns(String name, List<Column> first, List<Column> rest) {
    List<Column> columns = new ArrayList<>(first);
    columns.addAll(rest);
    return new Table(name, columns);
  }

  private static List<String> createNumberedNames(String prefix, int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(i -> String.format(Locale.ROOT, "%s%03d", prefix, i))
        .toList();
  }
}

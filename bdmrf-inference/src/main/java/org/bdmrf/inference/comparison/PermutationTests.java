package org.bdmrf.inference.comparison;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.replication.Replicate;

/** Sets the observed contrast against those of permutations, whose groups arrive one by one. */
final class PermutationTests {
  private final List<Replicate> networks;
  private final List<String> names;
  private final BitSet untested;
  private final GroupContrast observed;
  private final long[] pairs;
  private final WestfallYoungCorrection structure;
  private final WestfallYoungCorrection totalStrength;
  private final WestfallYoungCorrection edges;
  private final WestfallYoungCorrection nodes;
  private final List<Replicate> pendingGroups = new ArrayList<>();

  /**
   * Exchangeability holds only between statistics of one estimator, so a difference counts only as
   * far as both networks of the real groups show it.
   *
   * @param approximations each group's network as estimated for a permuted group
   */
  PermutationTests(List<Network> groups, List<Network> approximations, BitSet untested) {
    this.untested = untested;
    networks = toReplicates(groups);
    names = groups.getFirst().names();
    observed = new GroupContrast(networks, names.size(), untested);
    pairs = observed.listPairs();
    GroupContrast approximated =
        new GroupContrast(toReplicates(approximations), names.size(), untested);
    Function<Function<GroupContrast, double[]>, WestfallYoungCorrection> createTests =
        statistics ->
            new WestfallYoungCorrection(statistics.apply(observed), statistics.apply(approximated));
    structure = createTests.apply(contrast -> new double[] {contrast.getMaxEdgeDifference()});
    totalStrength =
        createTests.apply(contrast -> new double[] {contrast.getTotalStrengthDifference()});
    edges = createTests.apply(contrast -> contrast.getEdgeDifferences(pairs));
    nodes = createTests.apply(GroupContrast::getNodeDifferences);
  }

  void add(Replicate group) {
    pendingGroups.add(group);
    if (pendingGroups.size() == networks.size()) {
      if (pendingGroups.stream().noneMatch(Replicate::failed)) {
        addPermutation(new GroupContrast(pendingGroups, names.size(), untested));
      }
      pendingGroups.clear();
    }
  }

  PermutationTestResult getStructureTest() {
    return structure.getResults().getFirst();
  }

  PermutationTestResult getTotalStrengthTest() {
    return totalStrength.getResults().getFirst();
  }

  List<GroupDifferences.EdgeTest> getEdgeTests() {
    List<GroupDifferences.EdgeTest> tests = new ArrayList<>();
    for (PermutationTestResult outcome : edges.getResults()) {
      long pair = pairs[tests.size()];
      tests.add(
          new GroupDifferences.EdgeTest(
              names.get(Replicate.decodeEarlier(pair)),
              names.get(Replicate.decodeLater(pair)),
              networks.stream().mapToDouble(network -> network.getStrength(pair)).toArray(),
              outcome));
    }
    tests.sort(Comparator.comparingDouble(test -> -test.outcome().statistic()));
    return tests;
  }

  List<GroupDifferences.NodeTest> getNodeTests() {
    List<PermutationTestResult> outcomes = nodes.getResults();
    return IntStream.range(0, names.size())
        .filter(node -> !untested.get(node))
        .mapToObj(node ->
            new GroupDifferences.NodeTest(
                names.get(node), observed.strengths(node), outcomes.get(node)))
        .sorted(Comparator.comparingDouble(test -> -test.outcome().statistic()))
        .toList();
  }

  private static List<Replicate> toReplicates(List<Network> groups) {
    return groups.stream().map(group -> Replicate.of(group, List.of(), List.of())).toList();
  }

  private void addPermutation(GroupContrast permuted) {
    structure.add(new double[] {permuted.getMaxEdgeDifference()}, 0);
    totalStrength.add(new double[] {permuted.getTotalStrengthDifference()}, 0);
    edges.add(permuted.getEdgeDifferences(pairs), permuted.getMaxEdgeDifference(pairs));
    nodes.add(permuted.getNodeDifferences(), 0);
  }
}

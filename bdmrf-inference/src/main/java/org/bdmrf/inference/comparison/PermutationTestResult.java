package org.bdmrf.inference.comparison;

/**
 * One permutation test.
 *
 * @param statistic the largest group's value less the smallest's
 * @param pValue (1 + permutations as extreme) / (1 + permutations)
 * @param adjusted corrected for all tests of its family, so that it limits the chance of any error
 */
public record PermutationTestResult(double statistic, double pValue, double adjusted) {}

package org.bdmrf.io.graph;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.bdmrf.data.Column;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.Family;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Variable;

/**
 * The names of variables for a reader. That of a two-level variable states the level that counts as
 * 1, and that of a censored time its hazard, without which a sign could be read backwards.
 */
public final class NodeLabels {
  /** Three lines beside a node. */
  private static final int MAX_LENGTH = 44;

  private static final Pattern WORD_BOUNDARY = Pattern.compile("(?<=[\\s_./-])(?=[^\\s_./-])");

  private static final Pattern WORD_PART = Pattern.compile("(?s).{1,20}");

  private final Map<String, String> codedOne;
  private final Set<String> censored;
  private final Map<String, String> abbreviations;

  /** Takes each variable's level that counts as 1, or "" if it has none. */
  private NodeLabels(Map<String, String> codedOne, Set<String> censored) {
    this.censored = censored;
    this.codedOne = codedOne;
    abbreviations = abbreviate(codedOne.keySet());
  }

  public static NodeLabels of(BlockGraph graph) {
    Map<String, String> codedOne = new LinkedHashMap<>();
    graph.variables().forEach(v -> codedOne.put(v.name(), findLevelCodedOne(v.family())));
    return new NodeLabels(
        codedOne,
        graph.variables().stream()
            .filter(v -> v.family() instanceof CensoredFamily)
            .map(Variable::name)
            .collect(Collectors.toSet()));
  }

  public static NodeLabels of(List<NetworkView> views) {
    Set<String> censored = new HashSet<>();
    Map<String, String> codedOne = new LinkedHashMap<>();
    for (NetworkView view : views) {
      Optional<Column> levels = view.findNodeColumn(NetworkView.CODED_ONE);
      Optional<Column> flags = view.findNodeColumn(NetworkView.CENSORED);
      for (int node = 0; node < view.network().size(); node++) {
        if (flags.isPresent() && !flags.get().isMissing(node)) {
          censored.add(view.network().names().get(node));
        }
        String level = levels.isPresent() ? levels.get().formatCell(node) : "";
        codedOne.putIfAbsent(view.network().names().get(node), level);
      }
    }
    return new NodeLabels(codedOne, censored);
  }

  /** Of two labels, the one whose statistic is 1, and which a positive weight favors; or "". */
  public static String findLevelCodedOne(Family family) {
    List<String> levels = family.levels();
    if (levels.size() != 2 || family.dimension() != 1) {
      return "";
    }
    return levels.get(family.statistic(1, 0) > family.statistic(0, 0) ? 1 : 0);
  }

  /** The level that counts as 1, or "". */
  public String getLevel(String name) {
    return codedOne.getOrDefault(name, "");
  }

  /** The whole name, with the level that counts as 1 unless that level is "1". */
  public String format(String name) {
    return qualify(name, name);
  }

  /** As {@link #format}, but short enough for a figure. Different names stay different. */
  public String formatShort(String name) {
    return qualify(name, abbreviations.getOrDefault(name, name));
  }

  /** An edge by the short labels of its ends. */
  public String formatEdge(Edge edge) {
    return formatShort(edge.from()) + (edge.directed() ? " → " : " – ") + formatShort(edge.to());
  }

  private String qualify(String name, String text) {
    if (censored.contains(name)) {
      return "hazard of " + text;
    }
    String level = getLevel(name);
    return level.isEmpty() || level.equals("1") ? text : text + " = " + level;
  }

  /** The abbreviation of each long name. Any that still coincide are numbered. */
  private static Map<String, String> abbreviate(Set<String> names) {
    List<String> longNames = names.stream().filter(name -> name.length() > MAX_LENGTH).toList();
    Map<String, Integer> wordCounts = new HashMap<>();
    longNames.stream()
        .flatMap(name -> splitWords(name).stream().map(String::strip).distinct())
        .forEach(word -> wordCounts.merge(word, 1, Integer::sum));
    Map<String, Integer> useCounts = new HashMap<>();
    Map<String, String> abbreviations = new HashMap<>();
    for (String name : longNames) {
      String excerpt = findExcerpt(splitWords(name), wordCounts, longNames.size());
      int useCount = useCounts.merge(excerpt, 1, Integer::sum);
      abbreviations.put(name, useCount == 1 ? excerpt : excerpt + " (" + useCount + ")");
    }
    return abbreviations;
  }

  /** The run of words that fits and that the other names share least, as items share a stem. */
  private static String findExcerpt(
      List<String> words, Map<String, Integer> wordCounts, int nameCount) {
    String best = "";
    double bestScore = Double.NEGATIVE_INFINITY;
    for (int start = 0; start < words.size(); start++) {
      StringBuilder excerpt = new StringBuilder();
      double score = 0;
      for (int end = start;
          end < words.size() && excerpt.length() + words.get(end).length() <= MAX_LENGTH;
          end++) {
        String word = words.get(end);
        int count = wordCounts.getOrDefault(word.strip(), 1);
        excerpt.append(word);
        // A word of every name costs a little, so it stays only between words that count.
        score += count > 1 && count == nameCount ? -1e-6 : word.length() / Math.pow(count, 2);
        if (score > bestScore) {
          bestScore = score;
          best =
              (start > 0 ? "…" : "")
                  + excerpt.toString().strip()
                  + (end + 1 < words.size() ? "…" : "");
        }
      }
    }
    return best;
  }

  /** Words keep their separators. One that would fill a label is split into several. */
  private static List<String> splitWords(String name) {
    return WORD_BOUNDARY
        .splitAsStream(name)
        .flatMap(word -> WORD_PART.matcher(word).results())
        .map(MatchResult::group)
        .toList();
  }
}

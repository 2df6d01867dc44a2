package org.bdmrf.inference.specification;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Spelling;

/** Resolves lists of names and globs. Names may themselves hold commas and glob characters. */
public final class NameSelector {
  /** A selected name, and whether it was spelled out. */
  record Match(String name, boolean exact) {}

  private final String owner;
  private final String noun;
  private final Set<String> names;
  private int maxNameLength;

  /** Messages say that the owner has no such noun. */
  NameSelector(String owner, String noun, Collection<String> names) {
    this.owner = owner;
    this.noun = noun;
    this.names = new LinkedHashSet<>(names);
    for (String name : names) {
      maxNameLength = Math.max(maxNameLength, name.length());
    }
  }

  /**
   * The names that a list of names and globs selects; an {@link InputException} if one selects
   * none.
   */
  public static List<String> select(
      String list, String owner, String noun, Collection<String> names) {
    return new NameSelector(owner, noun, names)
        .select(List.of(list)).stream().map(Match::name).distinct().toList();
  }

  List<Match> select(List<String> lists) {
    List<Match> matches = new ArrayList<>();
    for (String list : lists) {
      String[] pieces = list.split(",", -1);
      int start = 0;
      while (start < pieces.length) {
        start = selectNext(pieces, start, matches);
      }
    }
    return matches;
  }

  String requireName(String name) {
    return find(name).orElseThrow(() -> createUnknownNameException(name));
  }

  /** Takes the longest run of pieces that is a name, or else one piece as a glob. */
  private int selectNext(String[] pieces, int start, List<Match> matches) {
    StringBuilder run = new StringBuilder();
    Optional<String> name = Optional.empty();
    int next = start + 1;
    for (int end = start; end < pieces.length && run.length() <= maxNameLength; end++) {
      Optional<String> found =
          find(run.append(end > start ? "," : "").append(pieces[end]).toString());
      if (found.isPresent()) {
        name = found;
        next = end + 1;
      }
    }
    if (name.isPresent()) {
      matches.add(new Match(name.get(), true));
    } else if (!pieces[start].isBlank()) {
      matches.addAll(matchGlob(pieces[start].strip()));
    }
    return next;
  }

  private Optional<String> find(String query) {
    if (names.contains(query)) {
      return Optional.of(query);
    }
    return Optional.of(Normalizer.normalize(query.strip(), Normalizer.Form.NFC))
        .filter(names::contains);
  }

  private List<Match> matchGlob(String glob) {
    Pattern pattern = compile(glob);
    List<Match> matches = new ArrayList<>();
    for (String name : names) {
      if (pattern.matcher(name).matches()) {
        matches.add(new Match(name, false));
      }
    }
    if (matches.isEmpty()) {
      throw createUnknownNameException(glob);
    }
    return matches;
  }

  /** Each stretch between stars takes its first match for good, so that matching is quick. */
  private Pattern compile(String glob) {
    String[] segments = glob.split("\\*", -1);
    StringBuilder regex = new StringBuilder(translateSegment(segments[0]));
    for (int i = 1; i < segments.length; i++) {
      String segment = translateSegment(segments[i]);
      regex.append(i < segments.length - 1 ? "(?>.*?" + segment + ")" : ".*" + segment);
    }
    try {
      return Pattern.compile(regex.toString(), Pattern.DOTALL);
    } catch (PatternSyntaxException _) {
      throw createUnknownNameException(glob);
    }
  }

  private static String translateSegment(String segment) {
    return Pattern.compile("\\[[\\w-]+]|.", Pattern.DOTALL)
        .matcher(segment)
        .replaceAll(token -> Matcher.quoteReplacement(translateToken(token.group())));
  }

  private static String translateToken(String token) {
    if (token.equals("?")) {
      return ".";
    }
    return token.startsWith("[") && token.length() > 1 ? token : Pattern.quote(token);
  }

  private InputException createUnknownNameException(String query) {
    if (!query.contains("*")) {
      return new InputException(
          "%s has no %s '%s'. %s", owner, noun, query, Spelling.formatSuggestion(query, names));
    }
    String stem = query.substring(0, query.indexOf('*'));
    Map<String, String> byStem = new LinkedHashMap<>();
    for (String name : names) {
      byStem.putIfAbsent(name.substring(0, Math.min(name.length(), stem.length())), name);
    }
    String help =
        Spelling.findNearest(stem, byStem.keySet())
            .filter(_ -> !stem.isEmpty())
            .map(nearest -> "The nearest name is '" + byStem.get(nearest) + "'.")
            .orElse("It has " + Spelling.formatNames(names) + ".");
    return new InputException("%s has no %s that matches '%s'. %s", owner, noun, query, help);
  }
}

package org.bdmrf.app.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Makes a few edits to a text. Most keep its syntax, so that they reach past the parser. */
record TextMutator(Random random) {
  private static final Pattern TOKEN =
      Pattern.compile("\"[^\"]*\"|-?\\d[\\d.e-]*|[\\w-]+|\\s+|.", Pattern.DOTALL);
  private static final List<String> NUMBERS =
      splitWords(
          "0 -0 1 -1 2 3 0.5 -0.5 7 40 -40 200 720 -760 9999 65536 1e6 -1e6 2147483647 2147483648"
              + " 1e15 -1e15 1e154 1e300 -1e300 1.7e308 -1.7e308 1e-9 1e-154 1e-300 4.9e-324 1e999");
  private static final List<String> WORDS =
      splitWords(
          "nil *p * ** ? [a-z] [z-a] [ %s %n é 😀 \\ud800 \\u0000 \\n NA nan infinity 0x1p3 +1 1.0 -"
              + " lag exp log1p step sin square abs log count continuous gaussian ordinal gamma"
              + " categorical ising poisson component values weights max levels");
  private static final List<String> PUNCTUATION =
      splitWords("null true [] {} [[]] \"\" \" , , : = = | ; # ] } \\ \t \n \r \ufeff \u00a0 ");

  String mutate(String text) {
    List<String> tokens = new ArrayList<>();
    TOKEN.matcher(text).results().map(MatchResult::group).forEach(tokens::add);
    for (int edits = 1 + random.nextInt(1 + random.nextInt(4)); edits > 0; edits--) {
      tokens.add("");
      applyEdit(tokens);
    }
    return String.join("", tokens);
  }

  <T> T chooseFrom(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void applyEdit(List<String> tokens) {
    int randomIndex = random.nextInt(tokens.size());
    int number = chooseIndex(tokens, token -> token.matches("-?\\d.*"));
    int word = chooseIndex(tokens, token -> token.matches("(?s)\"?[*a-zA-Z].*"));
    String quote = tokens.get(word).startsWith("\"") ? "\"" : "";
    switch (random.nextInt(16)) {
      case 0 -> tokens.set(randomIndex, chooseFrom(PUNCTUATION));
      case 1 -> tokens.add(randomIndex, chooseFrom(random.nextBoolean() ? PUNCTUATION : WORDS));
      case 2 -> tokens.subList(randomIndex, tokens.size()).clear();
      case 3, 4 -> findEntryAt(tokens, randomIndex).clear();
      case 5 ->
          findEntryAt(tokens, randomIndex).addAll(List.copyOf(findEntryAt(tokens, randomIndex)));
      case 6 -> tokens.set(word, quote + chooseFrom(WORDS) + quote);
      case 7, 8 ->
          tokens.set(word, tokens.get(chooseIndex(tokens, t -> t.matches("\".{1,3}\"|\\w+"))));
      default -> tokens.set(number, chooseFrom(NUMBERS));
    }
  }

  /** The tokens from a comma up to the next at its depth; or else just one. */
  private static List<String> findEntryAt(List<String> tokens, int index) {
    int start = Math.max(0, tokens.subList(0, index).lastIndexOf(","));
    int depth = 0;
    for (int end = start + 1; start > 0 && end < tokens.size(); end++) {
      String token = tokens.get(end);
      depth += token.matches("[\\[{]") ? 1 : token.matches("[]}]") ? -1 : 0;
      if (depth < 0 || (depth == 0 && token.equals(","))) {
        return tokens.subList(start, end);
      }
    }
    return tokens.subList(index, index + 1);
  }

  private int chooseIndex(List<String> tokens, Predicate<String> kind) {
    List<Integer> indexes =
        IntStream.range(0, tokens.size()).filter(i -> kind.test(tokens.get(i))).boxed().toList();
    return indexes.isEmpty() ? random.nextInt(tokens.size()) : chooseFrom(indexes);
  }

  private static List<String> splitWords(String text) {
    return List.of(text.split(" ", -1));
  }
}

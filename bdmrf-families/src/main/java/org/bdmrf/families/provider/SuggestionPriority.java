package org.bdmrf.families.provider;

/** How firmly each built-in family claims a column. The gaps leave room for plugins. */
public final class SuggestionPriority {
  /** Nothing describes two values better than a Bernoulli. */
  public static final int TWO_VALUES = 100;

  public static final int RATING_SCALE = 90;
  public static final int TEXT = 80;
  public static final int HEAVY_TIE = 60;
  public static final int ANY_NUMBERS = 40;

  private SuggestionPriority() {}
}

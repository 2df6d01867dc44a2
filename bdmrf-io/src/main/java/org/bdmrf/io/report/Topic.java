package org.bdmrf.io.report;

/** The questions that a report's findings answer, in their order on the page. */
public enum Topic {
  GROUPS("Group differences"),
  ORDER("Order of blocks"),
  NETWORK("Found"),
  MODERATION("Moderation"),
  TIME("Change over time"),
  EFFECTS("Total effects"),
  SURVIVAL("Time to event"),
  POINTERS("Pointers"),
  PRECISION("Precision"),
  UNDECIDED("Undecided"),
  ADJUSTMENTS("Adjusted for"),
  FIT("Model fit");

  private final String heading;

  Topic(String heading) {
    this.heading = heading;
  }

  public String heading() {
    return heading;
  }
}

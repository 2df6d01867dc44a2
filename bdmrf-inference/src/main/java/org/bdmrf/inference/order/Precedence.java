package org.bdmrf.inference.order;

/** Prior knowledge that one block comes before another, by their names. */
public record Precedence(String earlier, String later) {}

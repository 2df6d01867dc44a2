package org.bdmrf.inference.sampling;

/** The result of a pilot run: the chains' mixing time, or the reason why they have none. */
sealed interface PilotResult permits MixingTime, Rejection {}

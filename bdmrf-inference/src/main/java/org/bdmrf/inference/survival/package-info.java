/** What a fit adds for censored outcomes: baseline hazards and hazard ratios. */
package org.bdmrf.inference.survival;

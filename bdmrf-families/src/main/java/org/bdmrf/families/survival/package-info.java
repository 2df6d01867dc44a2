/** The family of right-censored times. */
package org.bdmrf.families.survival;

/** Finds the order of labels that are ratings or bands. */
package org.bdmrf.inference.rating;

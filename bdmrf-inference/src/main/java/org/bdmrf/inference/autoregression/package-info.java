/** The temporal, contemporaneous and between-person networks of a multilevel VAR. */
package org.bdmrf.inference.autoregression;

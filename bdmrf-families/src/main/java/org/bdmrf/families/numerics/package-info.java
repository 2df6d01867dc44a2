/** The regression on an index by which count families estimate their shape. */
package org.bdmrf.families.numerics;

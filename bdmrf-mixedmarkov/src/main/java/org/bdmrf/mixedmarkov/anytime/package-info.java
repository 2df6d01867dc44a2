/** Approximate inference that improves until a time limit, and reports how good it is. */
package org.bdmrf.mixedmarkov.anytime;

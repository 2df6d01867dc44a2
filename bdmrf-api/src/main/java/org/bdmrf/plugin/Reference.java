package org.bdmrf.plugin;

import java.io.Serializable;

/**
 * A work that a report's methods cite.
 *
 * @param citation as in the text, such as "Chen &amp; Chen, 2008"
 * @param entry as in the list of references
 */
public record Reference(String citation, String entry) implements Serializable {}

/** A family, a graph selector and a table format, as plugins. */
@org.jspecify.annotations.NullMarked
package org.example.extensions;

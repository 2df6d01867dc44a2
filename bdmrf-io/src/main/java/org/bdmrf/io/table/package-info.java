/**
 * Reads tables as people save them. A {@code TableFormat} passes records to the {@code
 * TableCollector}, {@code Header} finds the names among the first ones, {@code CellBuffer} stores
 * the rest, and {@code ColumnTyping} converts them to columns.
 */
package org.bdmrf.io.table;

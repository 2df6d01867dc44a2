package org.bdmrf.inference.network;

import java.util.Arrays;

/**
 * Dijkstra's queue as buckets, each narrower than the shortest arc. No node can then shorten the
 * path to another in its bucket, so a bucket needs no order and no heap is kept.
 */
final class BucketQueue {
  /** The last bucket holds all that lies beyond the others, until the window moves on. */
  private static final int OVERFLOW_BUCKET = 255;

  private final double bucketsPerLength;
  private final int[] head = new int[OVERFLOW_BUCKET + 1];
  private final int[] next;
  private final int[] nodes;
  private final double[] keys;
  private double windowStart;
  private int currentBucket;
  private int entryCount;
  private int size;

  BucketQueue(double[] lengths) {
    double shortest = Double.POSITIVE_INFINITY;
    for (double length : lengths) {
      shortest = Math.min(shortest, length);
    }
    bucketsPerLength = 1.01 / shortest;
    next = new int[lengths.length + 1];
    nodes = new int[lengths.length + 1];
    keys = new double[lengths.length + 1];
    Arrays.fill(head, -1);
  }

  /** Starts a search. The queue must be empty. */
  void restart(int source) {
    entryCount = 0;
    currentBucket = 0;
    windowStart = 0;
    add(source, 0);
  }

  void add(int node, double distance) {
    nodes[entryCount] = node;
    keys[entryCount] = distance;
    link(entryCount++);
    size++;
  }

  /** A node whose distance is final, or -1. Entries that a shorter path replaced are dropped. */
  int poll(double[] distance) {
    while (size > 0) {
      int entry = head[currentBucket];
      if (currentBucket == OVERFLOW_BUCKET) {
        moveWindow();
      } else if (entry < 0) {
        currentBucket++;
      } else {
        head[currentBucket] = next[entry];
        size--;
        if (keys[entry] == distance[nodes[entry]]) {
          return nodes[entry];
        }
      }
    }
    return -1;
  }

  private void link(int entry) {
    int bucket = Math.min(OVERFLOW_BUCKET, (int) ((keys[entry] - windowStart) * bucketsPerLength));
    next[entry] = head[bucket];
    head[bucket] = entry;
  }

  private void moveWindow() {
    int entry = head[OVERFLOW_BUCKET];
    windowStart = Double.POSITIVE_INFINITY;
    for (int other = entry; other >= 0; other = next[other]) {
      windowStart = Math.min(windowStart, keys[other]);
    }
    head[OVERFLOW_BUCKET] = -1;
    currentBucket = 0;
    while (entry >= 0) {
      int following = next[entry];
      link(entry);
      entry = following;
    }
  }
}

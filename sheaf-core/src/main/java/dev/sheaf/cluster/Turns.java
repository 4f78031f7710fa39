package dev.sheaf.cluster;

import java.io.InterruptedIOException;

/** Lets threads take turns by number, from 0. Each turn sees what those before it wrote. */
final class Turns {
  private int turn;
  private boolean abandoned;

  /** False once the turns are abandoned. */
  synchronized boolean await(int number) throws InterruptedIOException {
    try {
      while (turn != number && !abandoned) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
    return !abandoned;
  }

  synchronized void pass() {
    turn++;
    notifyAll();
  }

  synchronized void abandon() {
    abandoned = true;
    notifyAll();
  }
}

package dev.sheaf.spi;

/** A count of rows, and the sum of a hash of each one's key and cursor. Sums wrap around. */
public record Digest(long count, long sum) {
  public static final Digest NONE = new Digest(0, 0);

  public Digest plus(Digest other) {
    return new Digest(count + other.count, sum + other.sum);
  }

  public Digest minus(Digest other) {
    return new Digest(count - other.count, sum - other.sum);
  }
}

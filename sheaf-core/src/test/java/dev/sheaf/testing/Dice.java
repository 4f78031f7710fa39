package dev.sheaf.testing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random choices that a seed repeats. Prints as its seed, for failure messages. */
public final class Dice {
  private final int seed;
  private final SplittableRandom random;

  public Dice(int seed) {
    this.seed = seed;
    random = new SplittableRandom(seed);
  }

  /** The dice of each run of a {@link Seeded} test. */
  public static Stream<Dice> all() {
    Integer only = Integer.getInteger("seed");
    return only != null
        ? Stream.of(new Dice(only))
        : IntStream.rangeClosed(1, Integer.getInteger("seeds", 10)).mapToObj(Dice::new);
  }

  /** Both ends are included. */
  public int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  public boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  @SafeVarargs
  public final <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  public <T> List<T> list(int least, int most, Supplier<T> item) {
    return Stream.generate(item).limit(between(least, most)).toList();
  }

  /** Up to {@code most} of the pieces, joined. */
  public String text(int most, String... pieces) {
    return String.join("", list(0, most, () -> pick(pieces)));
  }

  public <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }

  @Override
  public String toString() {
    return "seed " + seed;
  }
}

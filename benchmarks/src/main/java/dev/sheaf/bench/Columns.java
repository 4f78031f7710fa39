package dev.sheaf.bench;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;

/** The kinds of column that business exports have. */
final class Columns {
  private static final int SECONDS_PER_DAY = 86_400;

  private Columns() {}

  static Column serial(String name) {
    return new Column(
        name, Column.Type.INTEGER, (out, random, row) -> out.integer(10_000_001 + row.number()));
  }

  /** From 1 to {@code max}, small values more often than large ones. */
  static Column integer(String name, int max) {
    return new Column(
        name, Column.Type.INTEGER, (out, random, row) -> out.integer(skewed(random, max)));
  }

  static Column money(String name, int maxCents) {
    return new Column(
        name,
        Column.Type.MONEY,
        (out, random, row) -> {
          int cents = skewed(random, maxCents);
          boolean refund = random.nextInt(50) == 0;
          return out.money(refund ? -cents : cents);
        });
  }

  /** A day in the month before the export. */
  static Column date(String name) {
    return new Column(
        name,
        Column.Type.DATE,
        (out, random, row) -> out.date(row.exportDay() - random.nextInt(30)));
  }

  /** A second on the day of the export. */
  static Column timestamp(String name) {
    return new Column(
        name,
        Column.Type.TIMESTAMP,
        (out, random, row) ->
            out.timestamp(
                (long) row.exportDay() * SECONDS_PER_DAY + random.nextInt(SECONDS_PER_DAY)));
  }

  static Column flag(String name) {
    return new Column(
        name, Column.Type.BOOLEAN, (out, random, row) -> out.flag(random.nextInt(5) > 0));
  }

  /** Five digits, a tenth of them with a leading zero that a loader must keep. */
  static Column postalCode(String name) {
    return new Column(
        name,
        Column.Type.TEXT,
        (out, random, row) -> out.digits(random.nextInt(1_000, 100_000), 5));
  }

  static Column oneOf(String name, List<String> choices) {
    return new Column(
        name,
        Column.Type.TEXT,
        (out, random, row) -> out.text(choices.get(random.nextInt(choices.size()))));
  }

  static Column text(String name, Function<SplittableRandom, String> maker) {
    return new Column(name, Column.Type.TEXT, (out, random, row) -> out.text(maker.apply(random)));
  }

  private static int skewed(SplittableRandom random, int max) {
    double uniform = random.nextDouble();
    return 1 + (int) (uniform * uniform * max);
  }
}

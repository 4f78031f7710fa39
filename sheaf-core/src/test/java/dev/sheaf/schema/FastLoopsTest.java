package dev.sheaf.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.schema.Reading.Mark;
import dev.sheaf.schema.Reading.Order;
import dev.sheaf.testing.Dice;
import dev.sheaf.testing.Seeded;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** The loops for common spellings change nothing but speed. */
class FastLoopsTest {
  @Seeded
  void learnWhatTheRulesLearn(Dice dice) {
    for (int round = 0; round < 500; round++) {
      TextColumn column = column(dice);
      assertThat(column.learn()).as("%s: %s", dice, column).isEqualTo(column.learnOneByOne());
    }
  }

  @Seeded
  void convertAsTheRulesConvert(Dice dice) {
    for (int round = 0; round < 200; round++) {
      TextColumn column = column(dice);
      Reading reading = new Reading(dice.pick(Mark.values()), dice.pick(Order.values()));
      boolean pinned = dice.oneIn(2);
      int precision = dice.pick(1, 4, 17, 18, 19, 38, 39);
      Type decimal = Type.decimal(precision, dice.between(0, precision));
      for (Type type : ValueFuzzer.typesWith(decimal)) {
        assertThat(column.convert(type, reading, pinned))
            .as("%s: %s as %s, %s", dice, column, type, reading)
            .isEqualTo(column.padded().convert(type, reading, pinned));
      }
    }
  }

  /** Mostly of one kind, since a loop is only entered while the column has one. */
  private static TextColumn column(Dice dice) {
    Spellings spellings = new Spellings(dice);
    int digits = dice.pick(1, 2, 4, 15, 16, 17, 18, 19);
    List<Supplier<String>> kinds =
        List.of(
            () -> spellings.number(digits, 3).text(),
            () -> spellings.number(digits, 18).text(),
            () -> Double.toString(dice.between(1, 99_999) / 7000.0) + dice.text(1, "", "", "1"),
            () -> spellings.date().text(),
            () -> spellings.timestamp().text(),
            () -> spellings.instant().text(),
            () -> spellings.time().text(),
            () -> dice.pick("true", "False"));
    Supplier<String> kind = dice.shuffled(kinds).getFirst();
    List<String> values =
        dice.list(1, 30, () -> dice.oneIn(12) ? dice.pick(spellings.any(), "", null) : kind.get());
    List<String> nullWords = dice.oneIn(4) ? List.of("-999", "9", "true") : List.of();
    return new TextColumn(values, new Grammar(nullWords, Map.of(), Set.of(), true, false));
  }
}

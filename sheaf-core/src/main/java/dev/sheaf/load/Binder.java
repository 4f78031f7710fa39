package dev.sheaf.load;

import dev.sheaf.SheafException;
import dev.sheaf.load.Design.Mapping;
import dev.sheaf.load.Draft.Slot;
import dev.sheaf.schema.Column;
import dev.sheaf.schema.Conversion;
import dev.sheaf.schema.Limits;
import dev.sheaf.schema.Names;
import dev.sheaf.schema.Profile;
import dev.sheaf.schema.Reading;
import dev.sheaf.schema.Reading.Mark;
import dev.sheaf.schema.Reading.Order;
import dev.sheaf.schema.Traits;
import dev.sheaf.schema.Type;
import dev.sheaf.spi.ColumnChange;
import dev.sheaf.spi.Settings;
import dev.sheaf.spi.StoredShape;
import dev.sheaf.spi.StoredShape.Binding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Binds each file's columns to the table's, and sees whose stored rows that puts out of date. */
final class Binder {
  private static final Binding LEFT_OUT = new Binding("", Reading.UNDECIDED, "", false);
  private static final Binding REFUSED = new Binding("", Reading.UNDECIDED, "refused", false);

  /** How Sheaf's own printing of a value is read back. */
  private static final Reading PRINTED = new Reading(Mark.POINT, Order.UNDECIDED);

  private final List<Member> members;
  private final Settings settings;
  private final Limits limits;
  private final Map<String, String> datePatterns;
  private final List<List<Binding>> bindings = new ArrayList<>();
  private final List<List<Conversion>> conversions = new ArrayList<>();
  private final Set<String> typedBefore = new HashSet<>();
  private final boolean[] stale;

  Binder(List<Member> members, Baseline baseline, Settings settings, Limits limits) {
    baseline.columns().stream()
        .filter(column -> !column.type().isText())
        .forEach(column -> typedBefore.add(column.name()));
    this.members = members;
    this.settings = settings;
    this.limits = limits;
    datePatterns = Grammars.datePatterns(settings);
    stale = new boolean[members.size()];
    for (Member member : members) {
      bindings.add(new ArrayList<>(Collections.nCopies(member.shape().headers().size(), LEFT_OUT)));
      conversions.add(new ArrayList<>());
    }
  }

  void refuse(Slot slot) {
    bindings.get(slot.member()).set(slot.position(), REFUSED);
  }

  /** The readings are those of the column's slots. */
  void bind(Draft column, List<Reading> readings, boolean pinned) {
    Column target = new Column(column.name, column.type);
    String currency = pinned ? Profile.MIXED_CURRENCY : firstCurrency(column);
    for (int i = 0; i < readings.size(); i++) {
      Slot slot = column.slots.get(i);
      Member member = members.get(slot.member());
      String header = member.shape().headers().get(slot.position());
      Profile profile = member.shape().profiles().get(slot.position());
      Binding old =
          member.stored() == null ? null : member.stored().bindings().get(slot.position());
      Reading reading = column.type.isText() ? Reading.UNDECIDED : readings.get(i);
      boolean reprinted =
          old != null
              && (old.reprinted() || (member.converted() && typedBefore.contains(old.column())));
      if (old != null) {
        // Rows that are stored stay as they were read, unless something now says otherwise.
        reading = reprinted || !column.type.isText() ? reading.orElse(old.reading()) : reading;
        if (member.converted() && reprinted && !old.reading().orElse(reading).equals(reading)) {
          throw SheafException.failed(
              member.sources().getFirst()
                  + ": column "
                  + column.name
                  + " would now be read another way, but the file cannot be read again",
              "bring the file back, keep --date-order and the decimal mark as they were, or remove"
                  + " its rows with --mirror");
        }
      }
      Binding binding =
          new Binding(
              column.name,
              reading,
              condition(header, profile, reading, column.type, currency, pinned),
              reprinted);
      bindings.get(slot.member()).set(slot.position(), binding);
      conversions
          .get(slot.member())
          .add(
              new Conversion(
                  slot.position(),
                  header,
                  target,
                  reprinted ? PRINTED : reading,
                  pinned,
                  profile.has(Traits.DECLARED),
                  currency));
      stale[slot.member()] |=
          old != null && profile.traits() != 0 && isOutdated(old, binding, column, profile);
    }
  }

  private String firstCurrency(Draft column) {
    for (Slot slot : column.slots) {
      String currency =
          members.get(slot.member()).shape().profiles().get(slot.position()).currency();
      if (!currency.isEmpty() && !currency.equals(Profile.MIXED_CURRENCY)) {
        return currency;
      }
    }
    return "";
  }

  /** The options and limits that had a say in what was stored of this column. */
  private String condition(
      String header, Profile profile, Reading reading, Type type, String currency, boolean pinned) {
    String condition = "";
    boolean foreign =
        !type.isText()
            && !pinned
            && !profile.currency().isEmpty()
            && !profile.currency().equals(currency);
    if (foreign || !profile.resolve(reading).fits(type, limits)) {
      condition += (pinned ? "pinned " : "held ") + type + ";";
    }
    if (profile.has(Traits.USER_NULL)) {
      condition += "null " + settings.list(Settings.NULL) + ";";
    }
    String pattern = datePatterns.isEmpty() ? null : datePatterns.get(Names.key(header));
    return pattern == null ? condition : condition + "pattern " + pattern;
  }

  private static boolean isOutdated(Binding old, Binding binding, Draft column, Profile profile) {
    if (column.previous == null
        || !old.column().equals(column.previous.name())
        || !old.condition().equals(binding.condition())) {
      return true;
    }
    Type before = column.previous.type();
    if (profile.traits() == Traits.USER_NULL) {
      return false;
    } else if (column.type.isText()) {
      // A database prints plain integers and dates just as the file wrote them.
      boolean plain =
          (before.kind() == Type.Kind.INTEGER || before.kind() == Type.Kind.DATE)
              && !profile.has(Traits.RESPELLED)
              && old.condition().isEmpty();
      return !before.isText() && !plain;
    }
    return !before.sharesValuesWith(column.type) || !old.reading().equals(binding.reading());
  }

  List<Mapping> mappings(List<String> key, List<ColumnChange> changes) {
    Set<String> dropped = new HashSet<>();
    Map<String, String> renamed = new HashMap<>();
    for (ColumnChange change : changes) {
      if (change instanceof ColumnChange.Drop drop) {
        dropped.add(drop.name());
      } else if (change instanceof ColumnChange.Rename rename) {
        renamed.put(rename.from(), rename.to());
      }
    }
    List<Mapping> mappings = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      StoredShape old = member.stored();
      List<Integer> refused = new ArrayList<>();
      for (int position = 0; position < bindings.get(i).size(); position++) {
        Binding binding = bindings.get(i).get(position);
        if (binding.equals(REFUSED)) {
          refused.add(position);
        }
        if (old != null
            && binding.column().isEmpty()
            && member.shape().profiles().get(position).traits() != 0) {
          Binding before = old.bindings().get(position);
          boolean goesWithColumn =
              dropped.contains(before.column()) && !before.condition().matches("(pinned|held).*");
          stale[i] |= !before.equals(binding) && !goesWithColumn;
        }
      }
      stale[i] |=
          old != null
              && !old.key().stream()
                  .map(name -> renamed.getOrDefault(name, name))
                  .toList()
                  .equals(key);
      mappings.add(
          new Mapping(
              new StoredShape(member.shape(), bindings.get(i), key),
              conversions.get(i),
              refused,
              stale[i]));
    }
    return mappings;
  }
}

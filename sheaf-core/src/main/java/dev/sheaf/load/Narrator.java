package dev.sheaf.load;

import dev.sheaf.Plan.Action;
import dev.sheaf.load.Preparation.Planned;
import dev.sheaf.schema.Column;
import dev.sheaf.schema.Conversion;
import dev.sheaf.schema.Profile;
import dev.sheaf.schema.Type;
import dev.sheaf.schema.Values;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells a plan file by file: what happens to each, and which columns it adds or widens. */
final class Narrator {
  private final Preparation run;
  private final Consumer<String> log;
  private final Map<String, Draft> drafts = new HashMap<>();

  /** For each new column, the values of the files told so far. */
  private final Map<String, Profile> seen = new HashMap<>();

  Narrator(Preparation run, Consumer<String> log) {
    this.run = run;
    this.log = log;
  }

  void tell(@Nullable Planned planned) {
    Map<Tracked, Design.Mapping> mappings = new HashMap<>();
    if (planned != null) {
      planned.design().columns().forEach(draft -> drafts.put(draft.name, draft));
      for (int i = 0; i < planned.roster().files().size(); i++) {
        // Files that are alike have nothing to add after the first.
        mappings.put(
            planned.roster().files().get(i).getFirst(), planned.design().mappings().get(i));
      }
      for (Column column : run.lineage.columns()) {
        if (!run.baseline.live().containsKey(column.name())) {
          log.accept("adding column " + column.name());
        }
      }
    }
    for (Tracked file : run.files) {
      if (file.action != Action.UNLISTED) {
        log.accept(
            file.source + ": " + file.action.name().toLowerCase(Locale.ROOT).replace('_', ' '));
      }
      Design.Mapping mapping = mappings.get(file);
      if (mapping != null) {
        mapping.conversions().forEach(conversion -> column(file, mapping, conversion));
      }
    }
    if (planned != null) {
      planned.design().columns().forEach(this::retyped);
    }
  }

  private void column(Tracked file, Design.Mapping mapping, Conversion conversion) {
    Draft draft = drafts.get(conversion.column().name());
    if (draft == null || draft.previous != null) {
      return;
    }
    Profile own = mapping.stored().shape().profiles().get(conversion.cell());
    Profile before = seen.get(draft.name);
    Type now =
        type(
            draft,
            seen.merge(
                draft.name,
                own.resolve(
                    PlanView.ownReading(own, mapping.stored().bindings().get(conversion.cell()))),
                Profile::merge));
    if (before == null) {
      log.accept(
          "adding column "
              + draft.name
              + " ("
              + now
              + ") from "
              + Values.quote(conversion.header()));
    } else if (!type(draft, before).equals(now)) {
      change("widening", draft, type(draft, before), now, file.source);
    }
  }

  /** An option that gives a type leaves nothing to learn. */
  private Type type(Draft draft, Profile values) {
    return draft.given ? draft.type : values.type(run.target.limits());
  }

  private void retyped(Draft draft) {
    Type before = draft.previous == null ? draft.type : draft.previous.type();
    if (!before.equals(draft.type)) {
      boolean wider =
          !draft.given
              && (Profile.declared(before).fits(draft.type, run.target.limits())
                  || (before.equals(Type.INTEGER) && draft.type.isExactNumber()));
      change(wider ? "widening" : "retyping", draft, before, draft.type, draft.cause);
    }
  }

  private void change(String verb, Draft draft, Type from, Type to, String cause) {
    log.accept(
        verb + " column " + draft.name + " from " + from + " to " + to + ", because of " + cause);
  }
}

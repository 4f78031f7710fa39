package dev.sheaf.load;

import dev.sheaf.Input;
import dev.sheaf.Job;
import dev.sheaf.SheafException;
import dev.sheaf.schema.Names;
import dev.sheaf.spi.FileFailure;
import dev.sheaf.spi.ReadOptions;
import dev.sheaf.spi.Store.Listing;
import dev.sheaf.spi.TableName;
import dev.sheaf.spi.Target;
import dev.sheaf.spi.Unit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The list stage: the files that a job's inputs match, each once. */
final class Inventory implements AutoCloseable {
  /** A file, how to read it, and the values that the regex found in its name. */
  record Item(Unit unit, ReadOptions options, Map<String, String> groups) {}

  final List<Item> items = new ArrayList<>();
  final List<FileFailure> failures = new ArrayList<>();
  final List<String> notices = new ArrayList<>();

  /** The patterns that matched nothing. */
  final List<String> unmatched = new ArrayList<>();

  private final List<Listing> listings = new ArrayList<>();
  private final Set<String> locations = new HashSet<>();
  private final Map<String, PathRegex> regexes = new HashMap<>();

  static Inventory of(Job job, List<Target> targets) {
    Inventory inventory = new Inventory();
    try {
      for (Input input : job.inputs()) {
        inventory.list(input, job, targets);
      }
      return inventory;
    } catch (RuntimeException e) {
      inventory.close();
      throw e;
    }
  }

  private void list(Input input, Job job, List<Target> targets) {
    PathRegex regex =
        input.regex().isEmpty() ? null : regexes.computeIfAbsent(input.regex(), PathRegex::new);
    Listing listing;
    try {
      listing =
          Plugins.store(input.pattern())
              .list(input.pattern(), regex == null ? null : regex::isFoundIn, job.standardInput());
    } catch (IOException e) {
      throw SheafException.failed(
          FileFailure.of(input.pattern(), e).message(), "check the path and its permissions", e);
    }
    listings.add(listing);
    failures.addAll(listing.failures());
    int usable = 0;
    for (Unit unit : listing.units()) {
      if (!isOwned(unit, targets)) {
        usable++;
        if (locations.add(unit.location())) {
          items.add(
              new Item(
                  unit, input.options(), regex == null ? Map.of() : regex.groups(unit.name())));
        }
      } else if (input.pattern().endsWith(unit.name())) {
        throw SheafException.usage(
            input.pattern() + ": the target cannot be its own input", "give --to another file");
      }
    }
    if (usable == 0 && listing.failures().isEmpty()) {
      unmatched.add(input.pattern() + (regex == null ? "" : " with --regex " + input.regex()));
    }
    if (!listing.passedOver().isEmpty()) {
      notices.add(
          Words.some(listing.passedOver())
              + ": passed over, as not named like delimited text; a glob or --regex loads any"
              + " name");
    }
  }

  private static boolean isOwned(Unit unit, List<Target> targets) {
    for (Target target : targets) {
      if (target.owns(unit.location())) {
        return true;
      }
    }
    return false;
  }

  /** True if a pattern that would match the location was listed whole, and found other files. */
  boolean covers(String location) {
    for (Listing listing : listings) {
      if (!listing.units().isEmpty()
          && listing.failures().isEmpty()
          && listing.covers().test(location)) {
        return true;
      }
    }
    return false;
  }

  /** A name from what the patterns have in common. */
  TableName defaultTable() {
    String common = listings.getFirst().stem();
    boolean several = false;
    for (Listing listing : listings) {
      several |= !listing.stem().equals(common);
      while (!listing.stem().startsWith(common)) {
        common = common.substring(0, common.length() - 1);
      }
    }
    if (several) {
      // Up to the last whole word: sales_jan and sales_jul give sales.
      boolean midWord = false;
      for (Listing listing : listings) {
        midWord |=
            listing.stem().length() > common.length()
                && Character.isLetter(listing.stem().charAt(common.length()));
      }
      common =
          (midWord ? common.replaceFirst("\\p{L}+$", "") : common).replaceFirst("\\P{L}+$", "");
    }
    String name = Names.snake(common);
    if (name.isEmpty() && !items.isEmpty()) {
      String[] path = items.getFirst().unit().location().split("[/\\\\]", -1);
      name = path.length > 1 ? Names.snake(path[path.length - 2]) : "";
    }
    return new TableName("", name.isEmpty() ? "data" : name);
  }

  @Override
  public void close() {
    for (Listing listing : listings) {
      listing.cleanUp().run();
    }
  }
}

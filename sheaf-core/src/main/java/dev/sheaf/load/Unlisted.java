package dev.sheaf.load;

import static dev.sheaf.load.Deliveries.baseName;
import static dev.sheaf.load.Deliveries.uncompressed;
import static java.util.Objects.requireNonNull;

import dev.sheaf.DateRange;
import dev.sheaf.Job;
import dev.sheaf.Plan.Action;
import dev.sheaf.SheafException;
import dev.sheaf.spi.SourceTable;
import dev.sheaf.spi.Words;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The ledger's files that a run did not list: a new file takes their place, or they go or stay. */
final class Unlisted {
  private final Job job;
  private final Inventory inventory;
  private final List<String> notices;
  private final Map<String, Tracked> byLocation = new LinkedHashMap<>();

  /** The gone archives that have come back in another place. */
  private final Set<String> succeeded = new HashSet<>();

  Unlisted(Job job, Inventory inventory, List<String> notices) {
    this.job = job;
    this.inventory = inventory;
    this.notices = notices;
  }

  void add(Tracked file) {
    byLocation.put(file.location, file);
  }

  @Nullable Tracked at(String location) {
    return byLocation.get(location);
  }

  /** Finds the new files that are gone ones: moved, renamed, compressed or changed elsewhere. */
  void findSuccessors(List<Tracked> fresh) {
    if (fresh.isEmpty() || byLocation.isEmpty()) {
      return;
    }
    findMoves(fresh, file -> baseName(file.name), Deliveries::isNamedAlike);
    findMoves(
        fresh,
        file -> modified(file).getEpochSecond(),
        (old, file) -> isSameTime(modified(old), modified(file)));
    Index adopted =
        new Index(file -> baseName(file.name), old -> old.location.startsWith(Tracked.ADOPTED));
    Index namesakes =
        new Index(file -> List.of(uncompressed(file.name), database(file)), old -> true);
    for (Tracked file : fresh) {
      Tracked old = adopted.findGone(file, Unlisted::isAdoptedAs);
      if (old == null) {
        old = namesakes.findGone(file, (one, other) -> true);
        old = old != null && replaces(file, old) ? old : null;
      }
      if (old != null) {
        inherit(file, old);
        file.action = Action.CHANGED;
      }
    }
  }

  /** A moved file has the content of a gone one, and shares a trait with it. */
  private void findMoves(
      List<Tracked> fresh, Function<Tracked, Object> trait, BiPredicate<Tracked, Tracked> fits) {
    Index index = new Index(file -> List.of(hash(file), trait.apply(file)), old -> true);
    for (Tracked file : fresh) {
      Tracked old = index.findGone(file, fits);
      if (old != null && !old.location.startsWith(Tracked.PIPED)) {
        inherit(file, old);
        file.action =
            job.mode() != Job.Mode.FULL
                    && job.mode() != Job.Mode.RANGE
                    && file.isReadAlike(requireNonNull(file.record))
                ? Action.MOVED
                : Action.READ_AGAIN;
      }
    }
  }

  private static String hash(Tracked file) {
    return file.record != null ? file.record.hash() : requireNonNull(file.lesson).hash();
  }

  private static Instant modified(Tracked file) {
    return file.record != null ? file.record.modified() : requireNonNull(file.unit).modified();
  }

  /** Compressors and archives keep a modified time only to the second. */
  private static boolean isSameTime(Instant one, Instant other) {
    return one.equals(other)
        || (one.getEpochSecond() == other.getEpochSecond()
            && (one.getNano() == 0 || other.getNano() == 0));
  }

  private static boolean isAdoptedAs(Tracked old, Tracked file) {
    return old.name.equals(file.name)
        || file.location.endsWith("/" + old.name)
        || old.name.endsWith("/" + file.name);
  }

  /** For a file with the name of a gone one, and other content. Stops the run if in doubt. */
  private boolean replaces(Tracked file, Tracked old) {
    if (uncompressed(old.location).equals(uncompressed(file.location))) {
      // In the same folder, it is the same file, changed and compressed.
      return true;
    } else if (job.sameName() == Job.SameName.ADD || removes(old)) {
      return false;
    } else if (job.sameName() == Job.SameName.STOP) {
      String doubt =
          file.unit instanceof SourceTable
              ? " had this label, and is not in this run; this may be the same table, or another"
              : " had this name and other content, and is gone; this may be its new version, or"
                  + " another file";
      throw SheafException.failed(
          file.location + ": " + old.location + doubt,
          "give --same-name replace to replace the old rows, or --same-name add to keep both");
    }
    return true;
  }

  /** The name of a source table's database, by which it is the same on another host; else empty. */
  private static String database(Tracked source) {
    return source.location.startsWith(SourceTable.SCHEME)
        ? baseName(source.location.substring(0, source.location.lastIndexOf('/')))
        : "";
  }

  /** Gives a listed file the rows of an unlisted one. */
  void inherit(Tracked file, Tracked old) {
    if (file.unit instanceof Packed && Deliveries.isNamedAlike(old, file)) {
      succeeded.add(old.holder());
    }
    file.record = old.record;
    byLocation.remove(old.location);
    old.record = null;
  }

  private boolean removes(Tracked file) {
    return job.mirror()
        && (job.mode() == Job.Mode.FULL
            ? !inventory.items.isEmpty() && inventory.failures.isEmpty()
            : inventory.covers(file.holder()) && isInRange(file) && file.isGone());
  }

  private boolean isInRange(Tracked file) {
    return FileDates.of(file.groups)
        .map(job.range()::contains)
        .orElse(job.range().equals(DateRange.ALL));
  }

  private boolean isGoneWithoutDate(Tracked file) {
    return job.mirror()
        && FileDates.of(file.groups).isEmpty()
        && inventory.covers(file.holder())
        && file.isGone();
  }

  /** Removes those that must go, and stops a run that would lose rows unasked. */
  void settleRest() {
    List<String> lost = new ArrayList<>();
    List<String> kept = new ArrayList<>();
    List<String> undated = new ArrayList<>();
    for (Tracked file : byLocation.values()) {
      if (file.action == Action.UNLISTED && (removes(file) || succeeded.contains(file.holder()))) {
        file.action = Action.REMOVED;
      } else if (file.action == Action.UNLISTED
          && job.mode() == Job.Mode.FULL
          && requireNonNull(file.record).rows() > 0) {
        lost.add(file.source);
      } else if (file.action == Action.UNLISTED
          && job.mode() == Job.Mode.RANGE
          && isInRange(file)
          && file.isGone()) {
        kept.add(file.source);
      } else if (file.action == Action.UNLISTED && isGoneWithoutDate(file)) {
        undated.add(file.source);
      }
    }
    if (!undated.isEmpty()) {
      notices.add(
          Words.some(undated)
              + ": gone, but with no file_date to place in the range; the rows stay, until --mirror"
              + " is given without --since and --until");
    }
    if (!kept.isEmpty()) {
      notices.add(
          Words.some(kept) + ": in the range, and gone; the rows stay, unless --mirror is given");
    }
    if (!lost.isEmpty() && !inventory.items.isEmpty()) {
      throw SheafException.failed(
          Words.some(lost) + ": gone, so --mode full would lose rows that only the table still has",
          "add --mirror to let those rows go, or leave out --mode full to keep them");
    }
  }

  /** Keys are narrow, since thousands of files may have one name or one content. */
  private final class Index {
    private final Function<Tracked, Object> key;
    private final Map<Object, Queue<Tracked>> candidates = new HashMap<>();

    Index(Function<Tracked, Object> key, Predicate<Tracked> wanted) {
      this.key = key;
      for (Tracked old : byLocation.values()) {
        if (wanted.test(old)) {
          candidates.computeIfAbsent(key.apply(old), absent -> new ArrayDeque<>(1)).add(old);
        }
      }
    }

    /** The first with the file's key that fits it and is gone; null if the file has rows. */
    @Nullable Tracked findGone(Tracked file, BiPredicate<Tracked, Tracked> fits) {
      Queue<Tracked> queue = file.record == null ? candidates.get(key.apply(file)) : null;
      if (queue == null) {
        return null;
      }
      for (Iterator<Tracked> left = queue.iterator(); left.hasNext(); ) {
        Tracked old = left.next();
        // Yesterday's file and today's may be alike in all but what the regex finds in their paths.
        boolean sameGroups =
            old.groups.isEmpty() || file.groups.isEmpty() || old.groups.equals(file.groups);
        if (old.record == null) {
          left.remove();
        } else if (sameGroups && fits.test(old, file)) {
          if (old.isGone()) {
            return old;
          }
          left.remove();
        }
      }
      return null;
    }
  }
}

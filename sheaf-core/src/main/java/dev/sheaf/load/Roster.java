package dev.sheaf.load;

import static java.util.Objects.requireNonNull;

import dev.sheaf.Plan.Action;
import dev.sheaf.schema.Shape;
import dev.sheaf.spi.FileRecord;
import dev.sheaf.spi.StoredShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The table's files, gathered into the members that a plan works on.
 *
 * @param files those of each member
 */
record Roster(List<Member> members, List<List<Tracked>> files) {
  private static final long FRESH = Long.MAX_VALUE;

  /**
   * Stored shapes come first, in the order in which they arrived, so that names stay as they are.
   */
  static Roster of(List<Tracked> all, Map<Long, StoredShape> stored, Learner learner) {
    record Group(Shape shape, long id, boolean converted) {}
    Map<Group, List<Tracked>> groups = new LinkedHashMap<>();
    // Hashing a wide shape for each of very many files would show.
    IdentityHashMap<Shape, List<Tracked>> fresh = new IdentityHashMap<>();
    Map<Long, List<Tracked>> kept = new HashMap<>();
    Map<String, String> sources = new HashMap<>();
    for (Tracked file : all) {
      sources.put(file.unit != null ? file.unit.location() : file.location, file.source);
      long id = file.record == null ? FileRecord.ADOPTED : file.record.shape();
      if (file.partial) {
        // Most of its rows stay, so the plan must see how they were stored.
        groups
            .computeIfAbsent(
                new Group(requireNonNull(file.lesson).shape(), id, false),
                absent -> new ArrayList<>())
            .add(file);
      } else if (file.action.loads()) {
        fresh
            .computeIfAbsent(
                requireNonNull(file.lesson).shape(),
                shape ->
                    groups.computeIfAbsent(
                        new Group(shape, FRESH, false), absent -> new ArrayList<>()))
            .add(file);
      } else if (file.stored != null) {
        groups
            .computeIfAbsent(new Group(file.stored.shape, id, true), absent -> new ArrayList<>())
            .add(file);
      } else if (file.action != Action.REMOVED && stored.containsKey(id)) {
        kept.computeIfAbsent(
                id,
                absent ->
                    groups.computeIfAbsent(
                        new Group(requireNonNull(stored.get(id)).shape(), id, false),
                        none -> new ArrayList<>()))
            .add(file);
      }
    }
    List<Member> members = new ArrayList<>();
    List<List<Tracked>> files = new ArrayList<>();
    List<Group> ordered = new ArrayList<>(groups.keySet());
    ordered.sort(Comparator.comparingLong(Group::id));
    for (Group group : ordered) {
      List<Tracked> tracked = requireNonNull(groups.get(group));
      List<String> names = new ArrayList<>(tracked.size());
      tracked.forEach(file -> names.add(file.source));
      Learner.Example example = group.id == FRESH ? learner.example(group.shape) : null;
      String witnessed =
          example == null ? "" : sources.getOrDefault(example.location(), names.getFirst());
      members.add(
          new Member(
              group.shape,
              names,
              stored.get(group.id),
              group.converted,
              witnessed,
              example == null ? List.of() : example.findings()));
      files.add(tracked);
    }
    return new Roster(members, files);
  }
}

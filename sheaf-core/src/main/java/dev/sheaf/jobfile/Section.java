package dev.sheaf.jobfile;

import dev.sheaf.Job;
import dev.sheaf.Option;
import dev.sheaf.SheafException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The top level of a job, or one of its inputs. Of two options that disagree, the later wins. */
final class Section {
  final List<Value> files = new ArrayList<>();
  final List<Value> tables = new ArrayList<>();
  final Map<Option, List<Value>> options = new LinkedHashMap<>();

  void add(Option option, Value value) {
    options.computeIfAbsent(option, absent -> new ArrayList<>()).add(value);
  }

  /** A copy, in which the other's options that pass the test take the place of these. */
  Section with(Section other, Predicate<Option> wanted) {
    Section merged = map(file -> file, (option, value) -> value);
    other.options.forEach(
        (option, values) -> {
          if (wanted.test(option)) {
            merged.options.remove(option);
            merged.options.put(option, new ArrayList<>(values));
          }
        });
    return merged;
  }

  /** A copy with other values. */
  Section map(UnaryOperator<Value> ofFile, BiFunction<Option, Value, Value> ofOption) {
    Section mapped = new Section();
    files.forEach(file -> mapped.files.add(ofFile.apply(file)));
    mapped.tables.addAll(tables);
    options.forEach(
        (option, values) ->
            values.forEach(value -> mapped.add(option, ofOption.apply(option, value))));
    return mapped;
  }

  Job.Builder applyTo(Job.Builder job) {
    files.forEach(file -> job.files(file.text()));
    tables.forEach(table -> job.tables(table.text()));
    options.forEach((option, values) -> values.forEach(value -> set(job, option, value)));
    return job;
  }

  private static void set(Job.Builder job, Option option, Value value) {
    try {
      job.set(option, value.text());
    } catch (SheafException e) {
      throw value.place().isEmpty()
          ? e
          : SheafException.usage(
              value.place() + ": " + String.valueOf(e.getMessage()).replaceFirst("^--", ""),
              e.hint());
    }
  }
}

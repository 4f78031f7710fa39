package dev.sheaf.jobfile;

import dev.sheaf.spi.Lineage;
import java.util.ArrayList;
import java.util.List;

/** What a Zuar Runner job's steps ask for. They are read as a description, not run one by one. */
final class ZuarSteps {
  private static final List<String> KNOWN =
      List.of(
          "MaxTimestamp",
          "TimestampBySource",
          "SetUpdatedAt",
          "Input",
          "CreateTable",
          "CreateTempTable",
          "Output",
          "SyncTempTable",
          "CollectMeta",
          "CountTable");

  private final List<ZuarObject> bySource = new ArrayList<>();
  private List<String> key = List.of();
  private String cursor = "";

  ZuarSteps(List<ZuarObject> steps, ZuarColumns columns) {
    steps.forEach(step -> read(step, columns));
    if (key.isEmpty() && cursor.equals(Lineage.MODIFIED)) {
      key = List.of(Lineage.SOURCE);
    } else if (key.isEmpty() && !cursor.isEmpty()) {
      // Replacing the rows would lose those that such a job has gathered.
      throw steps
          .getFirst()
          .wrong(
              "",
              "MaxTimestamp or TimestampBySource without SyncTempTable only appends, which Sheaf"
                  + " does not do",
              "add a SyncTempTable step with the rows' key");
    }
  }

  private void read(ZuarObject step, ZuarColumns columns) {
    String name = step.component("use");
    switch (name) {
      // The zone only serves Zuar Runner's own comparison of times.
      case "MaxTimestamp" ->
          cursor = step.only("use", "column", "tz_aware", "tz_default").text("column");
      case "TimestampBySource" -> {
        bySource.add(step.only("use", "source_column_name", "last_modified_column_name"));
        cursor = step.text("last_modified_column_name");
      }
      case "SyncTempTable" -> {
        key = step.only("use", "key").texts("key");
        if (key.isEmpty()) {
          throw step.wrong(
              "key", "SyncTempTable needs a key", "name the columns that tell rows apart");
        }
      }
      case "Input", "Output" ->
          step.only("use", "transforms").objects("transforms").forEach(columns::transform);
      default -> {
        if (!KNOWN.contains(name)) {
          throw step.unknown("use", "step", name, KNOWN);
        }
        step.only("use");
      }
    }
  }

  /** False if the job replaces all rows. */
  boolean upserts() {
    return !key.isEmpty();
  }

  List<String> key() {
    return key;
  }

  /** The column that says when a row changed; empty if no step names one. */
  String cursor() {
    return cursor;
  }

  void checkSourceColumn(String name) {
    for (ZuarObject step : bySource) {
      if (!step.text("source_column_name", name).equals(name)) {
        throw step.wrong(
            "source_column_name", "differs from the input's, " + name, "give both the same name");
      }
    }
  }
}

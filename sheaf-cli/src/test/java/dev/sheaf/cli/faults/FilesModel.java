package dev.sheaf.cli.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sheaf.cli.fixture.Pack;
import dev.sheaf.cli.fixture.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;

/** A folder of CSV files and archives of them. */
final class FilesModel implements Model {
  private static final List<String> DRIFTING = List.of("amount", "size", "weight");
  private static final int MOST_FILES = 7;
  private static final int KEYS = 150;
  private static final long FIRST_MINUTE = 28_000_000;

  /** So many spaces around a number make a load large enough to be staged in parallel. */
  private static final int BALLAST = 7 << 20;

  /** A record. A long one has a field too many. */
  private record Line(Map<String, String> values, boolean isLong) {}

  private record Csv(Map<String, Width> columns, List<Line> lines, int spaces) {}

  /** A file, whose CSVs are known by what they add to its name. */
  private record Delivery(LocalDate date, long minute, Map<String, Csv> members) {}

  private final Path folder;
  private final Random random;
  private final boolean keyed;
  private final boolean dated;
  private final boolean mirrored;

  /** With the files that are gone, where they keep their rows. */
  private final Map<String, Delivery> deliveries = new TreeMap<>();

  private final Set<String> present = new TreeSet<>();
  private int serial;

  FilesModel(Path folder, Random random) {
    this.folder = folder;
    this.random = random;
    keyed = random.nextBoolean();
    dated = random.nextBoolean();
    mirrored = random.nextInt(3) > 0;
  }

  @Override
  public List<String> options() {
    List<String> options = new ArrayList<>(List.of("files=" + folder));
    if (keyed) {
      options.add("KEY=id");
    }
    if (dated) {
      options.add("FILE_DATE=yyyy-MM-dd");
    }
    if (mirrored) {
      options.add("MIRROR=true");
    }
    return options;
  }

  @Override
  public boolean forgetsEarlierRuns() {
    return mirrored;
  }

  @Override
  public String change() {
    StringJoiner story = new StringJoiner(", ");
    List<String> untouched = new ArrayList<>(present);
    Collections.shuffle(untouched, random);
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      boolean adds = untouched.size() < 2 || random.nextInt(MOST_FILES) >= present.size();
      story.add(Unchecked.get(() -> adds ? add() : alter(untouched.removeLast())));
    }
    return story.toString();
  }

  private String add() throws IOException {
    LocalDate date = LocalDate.of(2025, 1, 1 + random.nextInt(4));
    String ending = List.of(".csv", ".csv", ".csv", ".csv.gz", ".zip", ".tar.gz").get(pick(6));
    serial++;
    return write("amz".charAt(pick(3)) + "" + serial + "_on_" + date + ending, date);
  }

  private String alter(String name) throws IOException {
    int action = pick(4);
    Path file = folder.resolve(name);
    if (action == 0) {
      Files.delete(file);
      present.remove(name);
      if (mirrored) {
        deliveries.remove(name);
      }
      return "remove " + name;
    } else if (action == 1 && name.endsWith(".csv")) {
      Delivery delivery = deliveries.remove(name);
      present.remove(name);
      save(name + ".gz", delivery);
      Files.delete(file);
      return "compress " + name;
    }
    return write(name, deliveries.get(name).date());
  }

  private String write(String name, LocalDate date) throws IOException {
    Map<String, Csv> members = new TreeMap<>();
    if (name.contains(".csv")) {
      members.put("", csv());
    } else {
      for (int left = 1 + pick(3); left > 0; left--) {
        members.put("/" + "abc".charAt(pick(3)) + ".csv", csv());
      }
    }
    boolean late = pick(4) == 0;
    serial++;
    save(name, new Delivery(date, FIRST_MINUTE + (late ? -serial : serial), members));
    return (late ? "write late " : "write ") + name;
  }

  private Csv csv() {
    Map<String, Width> columns = new TreeMap<>(Map.of("id", Width.INTEGER, "note", Width.TEXT));
    for (String name : DRIFTING) {
      if (random.nextBoolean()) {
        columns.put(name, pick(3) > 0 ? Width.INTEGER : pick(2) > 0 ? Width.DECIMAL : Width.TEXT);
      }
    }
    List<Line> lines = new ArrayList<>();
    int count = pick(8) == 0 ? 1000 : 10 + pick(60);
    boolean flawed = pick(3) == 0;
    for (int index = 0; index < count; index++) {
      Map<String, String> values = new HashMap<>();
      columns.forEach((name, width) -> values.put(name, width.value(pick(1_000_000))));
      values.put("id", "" + pick(KEYS));
      int flaw = flawed && index > 4 && index < count - 2 ? pick(20) : -1;
      if (flaw == 0) {
        values.remove("id");
      }
      lines.add(new Line(values, flaw == 1));
    }
    return new Csv(columns, lines, count == 1000 && pick(2) == 0 ? BALLAST / count : 0);
  }

  private void save(String name, Delivery delivery) throws IOException {
    byte[] content;
    if (name.contains(".csv")) {
      byte[] text = text(delivery.members().get(""));
      content = name.endsWith(".gz") ? Pack.gzip(text) : text;
    } else {
      Pack pack = new Pack();
      delivery.members().forEach((member, csv) -> pack.with(member.substring(1), text(csv)));
      content = name.endsWith(".zip") ? pack.zip() : pack.tarGz();
    }
    Files.setLastModifiedTime(
        Files.write(folder.resolve(name), content),
        FileTime.from(delivery.minute(), TimeUnit.MINUTES));
    deliveries.put(name, delivery);
    present.add(name);
  }

  private static byte[] text(Csv csv) {
    List<String> names = new ArrayList<>(csv.columns().keySet());
    Collections.rotate(names, csv.lines().size());
    StringBuilder text = new StringBuilder(String.join(",", names)).append('\n');
    String spaces = " ".repeat(csv.spaces());
    for (Line line : csv.lines()) {
      text.append(
              names.stream()
                  .map(it -> line.values().getOrDefault(it, "") + (it.equals("id") ? spaces : ""))
                  .collect(joining(",")))
          .append(line.isLong() ? ",surplus\n" : "\n");
    }
    return text.toString().getBytes(UTF_8);
  }

  @Override
  public State expected() {
    List<Map<String, String>> rows = new ArrayList<>();
    List<String> ledger = new ArrayList<>();
    Comparator<String> earliestFirst =
        Comparator.comparing((String name) -> dated ? deliveries.get(name).date() : LocalDate.MIN)
            .thenComparingLong(name -> deliveries.get(name).minute());
    for (String name : deliveries.keySet().stream().sorted(earliestFirst).toList()) {
      Delivery delivery = deliveries.get(name);
      delivery.members().forEach((member, csv) -> load(name + member, delivery, csv, rows, ledger));
    }
    Set<String> keys = new HashSet<>();
    return new State(
        rows.reversed().stream()
            .filter(row -> !keyed || keys.add(row.get("id")))
            .map(State::row)
            .toList(),
        ledger);
  }

  private void load(
      String source,
      Delivery delivery,
      Csv csv,
      List<Map<String, String>> rows,
      List<String> ledger) {
    int rejects = 0;
    for (int index = 1; index <= csv.lines().size(); index++) {
      Line line = csv.lines().get(index - 1);
      if (line.isLong() || (keyed && !line.values().containsKey("id"))) {
        ledger.add(State.reject(source, index + 1));
        rejects++;
        continue;
      }
      Map<String, String> row = new HashMap<>(line.values());
      row.put("__source__", source);
      row.put("__index__", "" + index);
      if (dated) {
        row.put("file_date", delivery.date().toString());
      }
      rows.add(row);
    }
    ledger.add(State.source(source, csv.lines().size() - rejects, rejects));
  }

  @Override
  public Map<String, Width> columns() {
    Map<String, Width> columns = new TreeMap<>();
    deliveries.values().stream()
        .flatMap(delivery -> delivery.members().values().stream())
        .forEach(
            csv ->
                csv.columns().forEach((name, width) -> columns.merge(name, width, Width::wider)));
    return columns;
  }

  private int pick(int bound) {
    return random.nextInt(bound);
  }
}

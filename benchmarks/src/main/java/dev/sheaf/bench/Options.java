package dev.sheaf.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** What the command line asks for. */
record Options(
    List<Workload> workloads,
    List<ClusterRace> clusters,
    boolean pollock,
    int runs,
    double scale,
    Path folder,
    boolean generateOnly,
    boolean peersOnly) {

  /** Throws {@link IllegalArgumentException}, with a message for the user, on wrong usage. */
  static Options parse(List<String> args, Path defaultFolder) {
    List<Workload> workloads = new ArrayList<>();
    List<ClusterRace> clusters = new ArrayList<>();
    boolean pollock = false;
    int runs = 3;
    double scale = 1;
    Path folder = defaultFolder;
    boolean generateOnly = false;
    boolean peersOnly = false;
    for (Iterator<String> rest = args.iterator(); rest.hasNext(); ) {
      String arg = rest.next();
      switch (arg) {
        case "--runs" -> runs = (int) Math.ceil(positive(arg, rest));
        case "--scale" -> scale = positive(arg, rest);
        case "--dir" -> folder = Path.of(value(arg, rest));
        case "--generate-only" -> generateOnly = true;
        case "--peers-only" -> peersOnly = true;
        case "pollock" -> pollock = true;
        default -> {
          if (!workloads.addAll(Workloads.ALL.stream().filter(w -> w.name().equals(arg)).toList())
              && !clusters.addAll(
                  ClusterRace.ALL.stream().filter(c -> c.name().equals(arg)).toList())) {
            throw new IllegalArgumentException("no such workload or option: " + arg);
          }
        }
      }
    }
    boolean all = workloads.isEmpty() && clusters.isEmpty() && !pollock;
    return new Options(
        all ? Workloads.ALL : workloads,
        all ? ClusterRace.ALL : clusters,
        pollock,
        runs,
        scale,
        folder.toAbsolutePath().normalize(),
        generateOnly,
        peersOnly);
  }

  private static String value(String option, Iterator<String> rest) {
    if (!rest.hasNext()) {
      throw new IllegalArgumentException(option + " needs a value");
    }
    return rest.next();
  }

  private static double positive(String option, Iterator<String> rest) {
    String text = value(option, rest);
    if (!text.matches("\\d*\\.?\\d+") || Double.parseDouble(text) == 0) {
      throw new IllegalArgumentException(option + " needs a positive number, not " + text);
    }
    return Double.parseDouble(text);
  }
}

package dev.sheaf.cli;

import dev.sheaf.Job;
import dev.sheaf.Option;
import java.util.List;

/** {@code sheaf load} */
final class LoadCommand extends JobCommand {
  @Override
  public String name() {
    return "load";
  }

  @Override
  public String arguments() {
    return "FILES...";
  }

  @Override
  public String summary() {
    return "Load files, folders or quoted globs, or - for standard input, into one table.";
  }

  @Override
  Job.Builder start(List<String> positionals) {
    return Job.builder().files(positionals.toArray(String[]::new));
  }

  @Override
  boolean takes(Option option) {
    return option.group() != Option.Group.TABLES;
  }
}

package dev.sheaf.cli;

import dev.sheaf.Option;
import dev.sheaf.jobfile.JobSpec;
import java.util.List;
import picocli.CommandLine.ParseResult;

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
  JobSpec start(List<String> positionals, ParseResult arguments) {
    return JobSpec.ofFiles(positionals);
  }

  @Override
  boolean takes(Option option) {
    return option.group() != Option.Group.TABLES;
  }
}

package dev.sheaf.cli;

import dev.sheaf.Option;
import dev.sheaf.jobfile.JobSpec;
import java.util.List;
import picocli.CommandLine.ParseResult;

/** {@code sheaf union} */
final class UnionCommand extends JobCommand {
  @Override
  public String name() {
    return "union";
  }

  @Override
  public String arguments() {
    return "TABLE[=LABEL]...";
  }

  @Override
  public String summary() {
    return "Load tables of a database, or quoted globs such as 'sales_*.orders', into one table.";
  }

  @Override
  JobSpec start(List<String> positionals, ParseResult arguments) {
    return JobSpec.ofTables(positionals);
  }

  @Override
  boolean takes(Option option) {
    return option.group() != Option.Group.FILES && option != Option.MIN_AGE;
  }
}

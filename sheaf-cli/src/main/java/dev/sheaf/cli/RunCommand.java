package dev.sheaf.cli;

import dev.sheaf.Option;
import dev.sheaf.SheafException;
import dev.sheaf.jobfile.JobSpec;
import dev.sheaf.jobfile.Relocation;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** {@code sheaf run} */
final class RunCommand extends JobCommand {
  @Override
  public String name() {
    return "run";
  }

  @Override
  public String arguments() {
    return "JOB";
  }

  @Override
  public String summary() {
    return "Run a YAML job, or a Zuar Runner job in JSON or HJSON. Options override the job's.";
  }

  @Override
  public void describe(CommandSpec spec) {
    super.describe(spec);
    spec.addOption(
        Command.option(
            "--data-dir",
            "DIR",
            "The folder of the job's files, in place of its own or /var/mitto/data."));
    spec.addOption(
        OptionSpec.builder("--connection")
            .type(List.class)
            .auxiliaryTypes(String.class)
            .arity("1")
            .paramLabel("FROM=TO")
            .description("Use another database or host in place of one that the job names.")
            .build());
  }

  @Override
  JobSpec start(List<String> positionals, ParseResult arguments) {
    if (positionals.size() != 1) {
      throw SheafException.usage("give one job file", "such as: sheaf run job.yaml");
    }
    String folder = arguments.matchedOptionValue("--data-dir", "");
    return JobSpec.read(
        Path.of(positionals.getFirst()),
        new Relocation(
            folder.isEmpty() ? null : Path.of(folder),
            arguments.matchedOptionValue("--connection", List.of())));
  }

  @Override
  boolean takes(Option option) {
    return true;
  }
}

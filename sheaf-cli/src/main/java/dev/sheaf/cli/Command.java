package dev.sheaf.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** One of the things that {@code sheaf} does. */
interface Command {
  String name();

  /** What follows the name in a usage line. */
  String arguments();

  String summary();

  /** Adds the command's options and parameters. */
  void describe(CommandSpec spec);

  /** Gives the exit status. */
  int run(ParseResult arguments, Console console);

  static OptionSpec flag(String name, String help) {
    return OptionSpec.builder(name).type(boolean.class).description(help).build();
  }

  static OptionSpec option(String name, String label, String help) {
    return OptionSpec.builder(name).type(String.class).paramLabel(label).description(help).build();
  }
}

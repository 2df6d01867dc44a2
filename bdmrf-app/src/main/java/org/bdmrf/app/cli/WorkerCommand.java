package org.bdmrf.app.cli;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.util.List;
import org.bdmrf.app.cli.worker.Worker;
import org.bdmrf.inference.learning.Learner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = Worker.COMMAND_NAME,
    description = "Serve the R and Python packages, which start this command themselves.",
    footer = "  bdmrf worker")
final class WorkerCommand implements Runnable {

  @Mixin CommonOptions common;
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    System.setOut(System.err); // What a plugin prints would otherwise corrupt the protocol.
    // A forked copy of the client can hold standard input open after the client has ended.
    ProcessHandle.current().parent().ifPresent(WorkerCommand::exitAfter);
    Learner.warmUp();
    List<String> arguments = spec.commandLine().getParseResult().originalArgs();
    new Worker(Commands::createCommandParser, Main::run, arguments.subList(1, arguments.size()))
        .serve(new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
  }

  private static void exitAfter(ProcessHandle process) {
    var _ = process.onExit().thenRun(() -> System.exit(0));
  }
}

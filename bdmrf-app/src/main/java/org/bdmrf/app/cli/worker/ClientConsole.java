package org.bdmrf.app.cli.worker;

import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.bdmrf.app.console.Console;
import org.bdmrf.app.console.OptionNames;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Message;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.MemoryFiles;
import org.bdmrf.io.output.TableContent;
import org.bdmrf.task.Progress;

/** Collects one command's summary, notes and outputs for a client, and sends it the progress. */
final class ClientConsole extends Console {
  private static final Duration PROGRESS_DELAY = Duration.ofMillis(1500);
  private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(200);
  private static final Pattern OPTION = Pattern.compile("(?<![\\w-])--[a-z]+(-[a-z]+)*");

  private final ValueWriter client;
  private final StringWriter summary;
  private final List<Object> notes = new ArrayList<>();
  private final Map<String, Object> files = new LinkedHashMap<>();
  private final long startNanos = System.nanoTime();

  ClientConsole(ValueWriter client, StringWriter summary) {
    super(new PrintWriter(summary), new PrintWriter(summary), false);
    this.client = client;
    this.summary = summary;
  }

  /** Rewrites the command line's text with a client's names for options and tables. */
  static String translateText(String text) {
    return OPTION
        .matcher(text.replace(MemoryFiles.ROOT + File.separator, ""))
        .replaceAll(option -> "`" + Invocation.formatName(option.group()) + "`");
  }

  void addFile(Path file, Content content) {
    files.put(String.valueOf(file.getFileName()), FileCodec.encode(content));
  }

  @Override
  public void print(Content result) {
    if (result instanceof TableContent) {
      addFile(Path.of(Invocation.OUTPUT_FILE), result);
    } else {
      super.print(result);
    }
  }

  @Override
  public void onDiagnostic(Diagnostic diagnostic) {
    addNote(diagnostic.kind().name().toLowerCase(Locale.ROOT), diagnostic.message());
  }

  @Override
  public void printNote(Object text) {
    addNote("note", Message.of("%s", text));
  }

  private void addNote(String kind, Message message) {
    notes.add(Map.of("kind", kind, "message", translateText(OptionNames.render(message))));
  }

  @Override
  public Progress createProgress() {
    return RemoteStage::new;
  }

  /** The summary omits lines about outputs in memory, which the user cannot open. */
  Map<String, Object> createResponse(Map<String, Object> inheritedOptions) {
    String[] lines =
        summary
            .toString()
            .lines()
            .filter(line -> !line.contains(Invocation.OUTPUT_DIRECTORY.toString()))
            .map(ClientConsole::translateText)
            .toArray(String[]::new);
    return Map.of(
        "type",
        "result",
        "summary",
        lines,
        "notes",
        notes,
        "files",
        files,
        "inherited",
        inheritedOptions);
  }

  private final class RemoteStage implements Progress.Stage {
    private final String label;
    private final int stepCount;
    private int completedCount;
    private boolean isShown;
    private long nextNanos =
        Math.max(
            startNanos + PROGRESS_DELAY.toNanos(), System.nanoTime() + PROGRESS_INTERVAL.toNanos());

    RemoteStage(String label, int stepCount) {
      this.label = label;
      this.stepCount = stepCount;
    }

    @Override
    public void step() {
      if (++completedCount < stepCount && System.nanoTime() >= nextNanos) {
        nextNanos = System.nanoTime() + PROGRESS_INTERVAL.toNanos();
        isShown = true;
        sendProgress(completedCount);
      }
    }

    @Override
    public void close() {
      if (isShown) {
        sendProgress(stepCount);
      }
    }

    private void sendProgress(int count) {
      client.send(
          Map.of("type", "progress", "label", label, "completed", count, "total", stepCount));
    }
  }
}

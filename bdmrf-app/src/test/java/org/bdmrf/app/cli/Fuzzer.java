package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Mutates one input, and gives it to a command. In a command, @NAME is a file of the directory. */
final class Fuzzer {
  enum Input {
    BLOCK_MODEL,
    COHORT_MODEL,
    SAVED_NETWORK,
    COMMAND_OPTION,
    MIXED_MODEL,
    UAI,
    EVIDENCE,
    ASSIGNMENT,
    COLUMN_OPTION,
    COLUMNS_FILE,
    RECIPE
  }

  private static final List<String> ON_BLOCK_MODELS =
      List.of(
          "check @model",
          "simulate @model --rows 3 --out @out",
          "simulate @model --rows 3 --set k=2 --do s=1 --out @out",
          "predict @model @blocks.csv --out @out --scores @scores",
          "predict @model @blocks.csv --impute --out @out",
          "structure @model --moral");
  private static final List<String> ON_COHORT_MODELS =
      List.of(
          "check @model",
          "simulate @model --rows 3 --out @out",
          "predict @model @blocks.csv --out @out --scores @scores --pointers @targets",
          "infer @model --draws 1000 --set months=20 --set died=0 --out @out",
          "structure @model --moral");
  private static final List<String> PLOTS =
      List.of(
          "plot @ --out @out.svg --edge-labels --color-by block",
          "plot @ --out @out.svg --around sleep --depth 2",
          "plot @ --out @out.svg --layout @");
  private static final List<String> COMMAND_OPTIONS =
      List.of(
          "plot @ --out @out.svg --threshold 0.2",
          "plot @ --out @out.svg --around sleep --depth 2",
          "power @blocks.json --out @results --replicates 2 --rows 10 --fdr 0.1",
          "infer @cohort.json --out @out --draws 1000 --do p=0.5",
          "infer @cohort.json --out @out --draws 1000 --set died=0 --set months=24",
          "simulate @cohort.json --rows 3 --out @out --do n=4",
          "order @blocks.csv --out @results --block one=b,s --block two=g,k --before one,two",
          "fit @blocks.csv --out @results --block one=b,g,z --block two=e,k --pointer e,k=g,z",
          "fit @blocks.csv --out @results --ignore [k-z] --survival a,b=yes",
          "fit @blocks.csv --out @results --ignore [o-z] --family k,n=hurdle:values=1,2");
  private static final List<String> ON_MIXED_MODELS =
      List.of(
          "check @model",
          "simulate @model --rows 3 --out @out",
          "infer @model --task marginals",
          "infer @model --task map --format uai",
          "infer @model --task partition",
          "infer @model --task marginals --method gibbs --sweeps 32 --chains 2",
          "infer @model --task map --method anneal --sweeps 16 --chains 2",
          "infer @model --task partition --method anneal --sweeps 16 --chains 2 --format uai",
          "condition @model --evidence @evidence --out @out",
          "export @model --out @out.uai",
          "export @model --out @out.svg",
          "fit @blocks.csv --structure @model --out @results");
  private static final List<String> ASSIGNMENTS =
      List.of(
          "simulate @blocks.json --rows 3 --out @out --set g=1.5",
          "simulate @blocks.json --rows 3 --out @out --set s=-1",
          "simulate @blocks.json --rows 3 --out @out --set e=1",
          "simulate @blocks.json --rows 3 --out @out --set u=2",
          "simulate @blocks.json --rows 3 --out @out --do n=2",
          "simulate @blocks.json --rows 3 --out @out --do z=2",
          "infer @pointers.json --set p=x",
          "condition @pointers.json --out @out --set s=1");
  private static final List<String> COLUMN_OPTIONS =
      List.of(
          "--block one=b,s,c --block two=[g-k],t*,?",
          "--block one=b,s --block two=g,k --block three=t --parents three=one,two",
          "--family t=truncated-poisson:max=10",
          "--family u,k=sublinear-poisson:knee=3,cap=8",
          "--family o=ordinal:levels=low,mid,high",
          "--family t=categorical:levels=0,1,2,3,4",
          "--family e,a=gamma:shape=2",
          "--family n=negative-binomial:size=2",
          "--family g=gaussian:variance=2",
          "--covariates b,g --ignore [t-z]",
          "--offset w --weights a",
          "--na 7,[k-u]*=9",
          "--require g=k,t --forbid b,s=*",
          "--ignore [t-z] --moderators b,g --at g=1,2.5");
  private static final String COLUMNS =
      """
      column,family,block,group
      b,,one,Habits
      t,truncated-poisson:max=10,two,Health
      o,"ordinal:levels=low,mid,high",two,
      g,continuous,one,Health
      """;

  static final String RECIPE =
      """
      {"format": "bdmrf-recipe", "version": 1,
       "counts": [{"name": "reads", "prefix": false, "upper_quartile": 120, "power": 0.5,
                   "genes": ["g", "h"], "reference": ["g", "h", "k"]}]}
      """;

  private final Path directory;
  private final TextMutator mutator;
  private Path model;

  Fuzzer(Path directory, long seed) throws IOException {
    this.directory = directory;
    mutator = new TextMutator(new Random(seed));
    for (String name :
        List.of(
            "blocks.json",
            "blocks.csv",
            "cohort.json",
            "network.json",
            "pointers.json",
            "field.uai")) {
      write(name, readSample(name));
    }
    write("evidence", "2 0 1 5 1");
  }

  /** Writes a mutated input of this kind, and returns a command that reads it. */
  List<String> command(Input input) throws IOException {
    return switch (input) {
      case BLOCK_MODEL -> mutateModel("blocks.json", ON_BLOCK_MODELS);
      case COHORT_MODEL -> mutateModel("cohort.json", ON_COHORT_MODELS);
      case SAVED_NETWORK -> {
        write("network.json", mutator.mutate(readSample("network.json")));
        yield parseCommand(mutator.chooseFrom(PLOTS));
      }
      case COMMAND_OPTION -> mutateLastArgument(mutator.chooseFrom(COMMAND_OPTIONS));
      case MIXED_MODEL -> mutateModel("pointers.json", ON_MIXED_MODELS);
      case UAI -> mutateModel("field.uai", ON_MIXED_MODELS);
      case EVIDENCE -> {
        write(
            "evidence", mutator.mutate(mutator.chooseFrom(List.of("2 0 1 2 2", "1\n2 1 0 5 3\n"))));
        yield parseCommand("infer @field.uai --evidence @evidence");
      }
      case ASSIGNMENT -> mutateLastArgument(mutator.chooseFrom(ASSIGNMENTS));
      case COLUMN_OPTION ->
          mutateLastArgument(
              "fit @blocks.csv --out @results " + mutator.chooseFrom(COLUMN_OPTIONS));
      case RECIPE -> {
        write("recipe", mutator.mutate(RECIPE));
        write("reads.csv", "id,g,h,k\nann,10,200,0\nbob,35,90,4\ncy,0,150,7\n");
        yield parseCommand("prepare @reads.csv --recipe @recipe --out @out");
      }
      case COLUMNS_FILE -> {
        write("columns", mutator.mutate(COLUMNS));
        yield parseCommand(
            mutator.chooseFrom(List.of("inspect", "fit --out @results"))
                + " @blocks.csv --columns @columns");
      }
    };
  }

  /** Runs a command, which must give a finite result or an input error in the user's terms. */
  static CommandRun assertResultOrInputError(List<String> command) {
    CommandRun run = CommandRun.of(command.toArray());
    assertThat(run.status()).as("%s: %s", command, run.err()).isIn(0, 2);
    assertThat(run.err()).as("%s", command).doesNotContain("Exception", "java.");
    if (run.status() == 0) {
      assertThat(run.out()).as("%s", command).doesNotContain("NaN", "Infinity");
    }
    return run;
  }

  static String readSample(String name) throws IOException {
    try (InputStream in = Fuzzer.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private List<String> mutateModel(String name, List<String> commands) throws IOException {
    model = write("mutated-" + name, mutator.mutate(readSample(name)));
    return parseCommand(mutator.chooseFrom(commands));
  }

  private List<String> mutateLastArgument(String command) {
    List<String> words = parseCommand(command);
    words.set(words.size() - 1, mutator.mutate(words.getLast()));
    return words;
  }

  private List<String> parseCommand(String command) {
    List<String> words = new ArrayList<>(List.of(command.split(" ")));
    words.replaceAll(word -> word.equals("@model") ? model.toString() : word);
    words.replaceAll(
        word -> word.startsWith("@") ? directory.resolve(word.substring(1)).toString() : word);
    words.add(1, "--threads=1");
    return words;
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }
}

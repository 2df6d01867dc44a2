package org.bdmrf.inference.specification;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;
import org.bdmrf.data.Table;
import org.bdmrf.inference.specification.ColumnDirective.Kind;
import org.bdmrf.inference.specification.NameSelector.Match;

/** What the user asked of each column of one table, and what its repeating ids are for. */
final class ColumnPlan {
  /**
   * @param named whether the column was picked by its name, and not by a glob or by default
   * @param familyNamed whether it was given its family by name
   * @param reason why it is left out, if it is
   */
  record Request(
      Column column,
      ColumnEntry entry,
      int blockRank,
      Role role,
      boolean named,
      boolean familyNamed,
      String transform,
      String reason) {
    /** Whether the user gave the column no purpose, and did not pick it as a variable. */
    boolean isUnassigned() {
      return role == Role.LEFT_OUT
          ? UNUSED_REASONS.contains(reason)
          : role == Role.VARIABLE && !named;
    }

    Request exclude(String reason) {
      ColumnEntry unblocked = new ColumnEntry(entry.column(), entry.family(), "", entry.group());
      return new Request(
          column, unblocked, -1, Role.LEFT_OUT, named, familyNamed, transform, reason);
    }

    Request withFamily(String family) {
      ColumnEntry declared = new ColumnEntry(entry.column(), family, entry.block(), entry.group());
      return new Request(column, declared, blockRank, role, named, true, transform, reason);
    }
  }

  static final String IGNORED = "ignored";
  private static final String UNLISTED = "not listed";
  private static final String UNBLOCKED = "in no block";
  private static final Set<String> UNUSED_REASONS = Set.of(IGNORED, UNLISTED, UNBLOCKED);

  private static final Map<Kind, Role> ROLES =
      Map.of(
          Kind.COVARIATES,
          Role.COVARIATE,
          Kind.OFFSET,
          Role.OFFSET,
          Kind.WEIGHTS,
          Role.WEIGHTS,
          Kind.FREQUENCIES,
          Role.FREQUENCIES,
          Kind.SURVIVAL,
          Role.SURVIVAL,
          Kind.EXCLUDE,
          Role.LEFT_OUT);

  private final Table table;
  private final NameSelector selector;
  private final Map<String, ColumnSettings> settingsByColumn = new LinkedHashMap<>();
  private final Map<String, List<String>> parents = new LinkedHashMap<>();
  private final List<SurvivalOutcome> outcomes = new ArrayList<>();
  private final Map<String, List<String>> outcomeParents = new HashMap<>();
  private final boolean hasList;
  private final boolean findsClusters;
  private final Optional<Column> clusterIds;
  private final Optional<Column> personIds;

  /** The combined directives for one column. */
  private static final class ColumnSettings {
    String family = "";
    String transform = "";
    String block = "";
    String group = "";
    String reason = "";
    Role role = Role.VARIABLE;
    boolean listed;
    boolean named;
    boolean familyNamed;
    boolean roleNamed;
  }

  ColumnPlan(Table table, List<ColumnDirective> directives, List<ColumnEntry> entries) {
    this.table = table;
    for (Column column : table.columns()) {
      settingsByColumn.put(column.name(), new ColumnSettings());
    }
    selector = new NameSelector(table.source(), "column", settingsByColumn.keySet());
    hasList = !entries.isEmpty();
    for (ColumnEntry entry : entries) {
      applyEntry(entry);
    }
    requireAllOrNoBlocks(entries);
    // Names come after globs, so that they outrank them.
    for (boolean exact : new boolean[] {false, true}) {
      for (ColumnDirective directive : directives) {
        if (!Set.of(Kind.PARENTS, Kind.SURVIVAL, Kind.PERSON, Kind.INDEPENDENT_ROWS)
            .contains(directive.kind())) {
          apply(directive, exact);
        }
      }
    }
    directives.stream()
        .filter(directive -> directive.kind() == Kind.SURVIVAL)
        .forEach(this::addOutcome);
    applyParents(directives);
    removeOutcomeBlocks();
    personIds =
        directives.stream()
            .filter(directive -> directive.kind() == Kind.PERSON)
            .findFirst()
            .flatMap(directive -> table.findColumn(directive.patterns().getFirst()));
    findsClusters =
        directives.stream().noneMatch(directive -> directive.kind() == Kind.INDEPENDENT_ROWS);
    clusterIds = findsClusters ? ClusterIds.choose(listUserRequests()) : Optional.empty();
  }

  /** Whether repeating ids and duplicated rows make clusters. */
  boolean findsClusters() {
    return findsClusters;
  }

  Optional<Column> personIds() {
    return personIds;
  }

  Optional<Column> clusterIds() {
    return clusterIds;
  }

  Table table() {
    return table;
  }

  /** The parents of each block that the user named, in the blocks' order. */
  Map<String, List<String>> parents() {
    return parents;
  }

  List<SurvivalOutcome> outcomes() {
    return outcomes;
  }

  /** The parents of the user's block that held the time, if that block held only outcomes. */
  Optional<List<String>> findOutcomeParents(String timeName) {
    return Optional.ofNullable(outcomeParents.get(getSettings(timeName).block))
        .filter(_ -> !parents.isEmpty());
  }

  List<Request> requests() {
    Optional<String> clusterColumn = clusterIds.map(Column::name);
    return listUserRequests().stream()
        .map(request ->
            ClusterIds.apply(request, clusterColumn.equals(Optional.of(request.column().name()))))
        .toList();
  }

  private List<Request> listUserRequests() {
    List<Request> requests = new ArrayList<>();
    List<String> blocks = List.copyOf(parents.keySet());
    for (Column column : table.columns()) {
      ColumnSettings settings = getSettings(column.name());
      boolean unlisted = hasList && !settings.listed;
      boolean unused =
          settings.role == Role.VARIABLE
              && (unlisted || (!parents.isEmpty() && settings.block.isEmpty()));
      Role role = unused ? Role.LEFT_OUT : settings.role;
      String reason = !unused ? settings.reason : unlisted ? UNLISTED : UNBLOCKED;
      String block = role == Role.VARIABLE ? settings.block : "";
      ColumnEntry entry = new ColumnEntry(column.name(), settings.family, block, settings.group);
      requests.add(
          new Request(
              column,
              entry,
              blocks.indexOf(block),
              role,
              settings.named,
              settings.familyNamed,
              settings.transform,
              reason));
    }
    return requests;
  }

  private ColumnSettings getSettings(String column) {
    return Objects.requireNonNull(settingsByColumn.get(column));
  }

  private void applyEntry(ColumnEntry entry) {
    ColumnSettings settings = getSettings(selector.requireName(entry.column()));
    if (settings.listed) {
      throw new InputException(
          "The list of columns has '%s' twice; keep one of its rows.", entry.column());
    }
    settings.listed = true;
    settings.named = true;
    settings.family = entry.family();
    settings.familyNamed = !entry.family().isEmpty();
    settings.group = entry.group();
    settings.block = entry.block();
    if (!entry.block().isEmpty()) {
      addBlock(entry.block());
    }
  }

  private void requireAllOrNoBlocks(List<ColumnEntry> entries) {
    for (ColumnEntry entry : entries) {
      if (!parents.isEmpty() && entry.block().isEmpty()) {
        throw new InputException(
            "The list of columns gives '%s' no block. Give it one of %s, or remove its row.",
            entry.column(), Spelling.formatNames(parents.keySet()));
      }
    }
  }

  private void addBlock(String name) {
    if (name.isEmpty()) {
      throw new InputException("A block needs a name, as in %s \"mutation=mut_*\".", Setting.BLOCK);
    }
    if (!parents.containsKey(name)) {
      parents.put(name, List.copyOf(parents.keySet()));
    }
  }

  private void apply(ColumnDirective directive, boolean exact) {
    List<Match> matches = selector.select(directive.patterns());

    if (matches.isEmpty()) {
      throw new InputException(
          "No columns are named for the %s; list their names or globs.",
          (directive.kind().toLabel() + " " + directive.value()).strip());
    }
    if (directive.kind() == Kind.BLOCK) {
      addBlock(directive.value());
    }
    for (Match match : matches) {
      if (match.exact() == exact) {
        apply(directive, match);
      }
    }
  }

  private void apply(ColumnDirective directive, Match match) {
    ColumnSettings settings = getSettings(match.name());
    switch (directive.kind()) {
      case TRANSFORM -> settings.transform = directive.value();
      case GROUP -> settings.group = directive.value();
      case BLOCK -> assignBlock(match.name(), settings, directive.value());
      case FAMILY -> {
        settings.family = directive.value();
        settings.familyNamed |= match.exact();
      }
      default -> assignRole(match, settings, directive);
    }
    settings.named |= match.exact() && directive.kind() != Kind.GROUP;
  }

  private static void assignBlock(String column, ColumnSettings settings, String block) {
    if (!settings.block.isEmpty() && !settings.block.equals(block)) {
      throw new InputException(
          "Column '%s' is in two blocks, '%s' and '%s'. Keep it in one.",
          column, settings.block, block);
    }
    settings.block = block;
  }

  private static void assignRole(Match match, ColumnSettings settings, ColumnDirective directive) {
    Role role = Objects.requireNonNull(ROLES.get(directive.kind()));
    if (settings.roleNamed && settings.role != role) {
      throw new InputException(
          "Column '%s' has two uses, as %s and as %s. Keep one.",
          match.name(),
          describeRole(settings.role, settings.reason),
          describeRole(role, directive.value()));
    }
    settings.role = role;
    settings.reason = directive.value();
    settings.roleNamed = match.exact();
  }

  private static String describeRole(Role role, String reason) {
    return role == Role.LEFT_OUT ? reason : role.name().toLowerCase(Locale.ROOT);
  }

  private void addOutcome(ColumnDirective directive) {
    List<String> names = directive.patterns().stream().map(selector::requireName).toList();
    for (String name : names) {
      ColumnSettings settings = getSettings(name);
      if (settings.role == Role.SURVIVAL) {
        throw new InputException(
            "%s names column '%s' twice. Each outcome needs a time and an event of its own.",
            Setting.SURVIVAL, name);
      }
      assignRole(new Match(name, true), settings, directive);
    }
    outcomes.add(
        new SurvivalOutcome(
            table.column(names.getFirst()),
            table.column(names.getLast()),
            directive.value().isEmpty() ? List.of() : List.of(directive.value().split("\\|"))));
  }

  /** Each outcome gets a block of its own, which can leave one of the user's blocks empty. */
  private void removeOutcomeBlocks() {
    Set<String> emptied = new HashSet<>();
    settingsByColumn.values().stream()
        .filter(s -> s.role == Role.SURVIVAL)
        .forEach(s -> emptied.add(s.block));
    settingsByColumn.values().stream()
        .filter(s -> s.role == Role.VARIABLE)
        .forEach(s -> emptied.remove(s.block));
    parents.replaceAll(
        (_, names) -> names.stream().filter(name -> !emptied.contains(name)).toList());
    emptied.retainAll(parents.keySet());
    emptied.forEach(block -> outcomeParents.put(block, parents.remove(block)));
  }

  private void applyParents(List<ColumnDirective> directives) {
    NameSelector blocks = new NameSelector("The description", "block", parents.keySet());
    Map<String, Set<String>> given = new HashMap<>();
    for (ColumnDirective directive : directives) {
      if (directive.kind() == Kind.PARENTS) {
        Set<String> names =
            given.computeIfAbsent(
                blocks.requireName(directive.value()), _ -> new LinkedHashSet<>());
        blocks.select(directive.patterns()).forEach(match -> names.add(match.name()));
      }
    }
    for (Map.Entry<String, Set<String>> block : given.entrySet()) {
      parents.put(block.getKey(), List.copyOf(block.getValue()));
    }
  }
}

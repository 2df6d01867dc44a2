package org.bdmrf.mixedmarkov.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.bdmrf.data.InputException;

/** A model's variables, checked, with their names resolved to indexes. */
final class Nodes implements Serializable {
  private static final int[] NO_TARGETS = {};

  final List<Node> list;
  final int[] sizes;
  final int[][] targets;
  private final Map<String, Integer> indexes = new HashMap<>();
  private final Map<String, Slot> slots = new ConcurrentHashMap<>();

  Nodes(List<Node> nodes) {
    list = List.copyOf(nodes);
    sizes = new int[list.size()];
    targets = new int[list.size()][];
    for (int variable = 0; variable < sizes.length; variable++) {
      Node node = list.get(variable);
      checkNames(node);
      if (indexes.put(node.name(), variable) != null) {
        throw new InputException("Two variables are named '%s'; rename one.", node.name());
      }
      sizes[variable] = node.states().size();
    }
    for (int variable = 0; variable < sizes.length; variable++) {
      targets[variable] =
          list.get(variable) instanceof AddressVariable pointer
              ? resolveTargets(pointer)
              : NO_TARGETS;
    }
  }

  /** The index of a variable, or -1. */
  int findIndex(String name) {
    return indexes.getOrDefault(name, -1);
  }

  List<Slot> resolveSlots(List<String> scope) {
    List<Slot> resolved = new ArrayList<>(scope.size());
    for (String label : scope) {
      resolved.add(slots.computeIfAbsent(label, _ -> createSlot(label, scope)));
    }
    return resolved;
  }

  private Slot createSlot(String label, List<String> scope) {
    boolean dereferenced = label.startsWith(Slot.DEREFERENCE);
    String name = dereferenced ? label.substring(1) : label;
    int variable = findIndex(name);
    if (variable < 0) {
      throw new InputException(
          "The factor on %s names '%s', which is not a variable. Declare it or correct the name.",
          scope, name);
    }
    int size = dereferenced ? countPulledBackStates(variable, scope) : sizes[variable];
    return new Slot(label, variable, dereferenced, size);
  }

  private int countPulledBackStates(int variable, List<String> scope) {
    if (!(list.get(variable) instanceof AddressVariable pointer)) {
      throw new InputException(
          "The factor on %s puts '*' before '%s', which is not a pointer. Remove the '*'.",
          scope, list.get(variable).name());
    }
    Node first = list.get(targets[variable][0]);
    for (int target : targets[variable]) {
      Node other = list.get(target);
      if (!other.states().equals(first.states())) {
        throw new InputException(
            "The targets of '%s' need the same states in the same order, but '%s' has %s and '%s'"
                + " has %s.",
            pointer.name(), first.name(), first.states(), other.name(), other.states());
      }
    }
    return first.states().size() + (pointer.nil() ? 1 : 0);
  }

  private int[] resolveTargets(AddressVariable pointer) {
    if (pointer.targets().isEmpty()) {
      throw new InputException("The pointer '%s' needs at least one target.", pointer.name());
    }
    int[] resolved = new int[pointer.targets().size()];
    for (int state = 0; state < resolved.length; state++) {
      String target = pointer.targets().get(state);
      resolved[state] = findIndex(target);
      if (resolved[state] < 0) {
        throw new InputException(
            "The pointer '%s' has the target '%s', which is not a variable. %s",
            pointer.name(),
            target,
            target.equals(AddressVariable.NIL)
                ? "To allow nil, set \"nil\" to true."
                : "Declare it or correct the name.");
      }
      if (list.get(resolved[state]) instanceof AddressVariable) {
        throw new InputException(
            "The pointer '%s' has the pointer '%s' as a target. Only regular variables can be"
                + " pointed to.",
            pointer.name(), target);
      }
    }
    return resolved;
  }

  private static void checkNames(Node node) {
    if (node.name().isBlank() || node.name().startsWith(Slot.DEREFERENCE)) {
      throw new InputException(
          "'%s' cannot name a variable: a name must not be blank or start with '*'.", node.name());
    }
    if (node instanceof RegularVariable && node.states().isEmpty()) {
      throw new InputException("The variable '%s' needs at least one state.", node.name());
    }
    Set<String> distinct = new HashSet<>();
    for (String state : node.states()) {
      if (state.isBlank() || !distinct.add(state)) {
        throw new InputException(
            "The variable '%s' has the blank or repeated state '%s'. Give each its own name.",
            node.name(), state);
      }
    }
  }
}

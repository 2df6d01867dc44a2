package org.example.extensions;

import org.bdmrf.registry.Plugins;
import org.bdmrf.selection.GraphSelector;
import org.bdmrf.testkit.GraphSelectorContract;

class MajorityVoteTest extends GraphSelectorContract {
  @Override
  protected GraphSelector selector() {
    return Plugins.load().get(GraphSelector.class, "majority-vote");
  }
}

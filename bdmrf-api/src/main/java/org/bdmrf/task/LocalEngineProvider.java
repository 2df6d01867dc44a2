package org.bdmrf.task;

import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;

/** The default engine, which every registry holds. */
public final class LocalEngineProvider implements EngineProvider {
  public static final String NAME = "local";

  public LocalEngineProvider() {}

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String description() {
    return "This machine's threads";
  }

  @Override
  public Engine open(Request request) {
    if (request.master().isPresent()) {
      throw new InputException(
          "%s names a cluster, so it needs %s spark.", Setting.MASTER, Setting.ENGINE);
    }
    return request.local();
  }
}

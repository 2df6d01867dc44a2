package org.bdmrf.app.console;

import java.util.Locale;
import org.bdmrf.data.Message;
import org.bdmrf.data.Setting;

/** Renders the library's settings as command-line options. */
public final class OptionNames {
  private OptionNames() {}

  public static String of(Setting setting) {
    return switch (setting) {
      case MISSING_MARKERS -> "--na";
      case NOT_MISSING -> "--not-na";
      case CONDITIONS -> "--set";
      case INTERVENTIONS -> "--do";
      case OUTPUT -> "--out";
      default -> "--" + setting.name().toLowerCase(Locale.ROOT).replace('_', '-');
    };
  }

  public static String render(Message message) {
    return message.render(OptionNames::of);
  }
}

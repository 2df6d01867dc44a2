package org.bdmrf.inference.settings;

import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;

/** Rejects settings that are out of range. */
final class SettingValidation {
  private SettingValidation() {}

  static void require(boolean valid, Setting setting, String range, double value) {
    if (!valid) {
      throw new InputException(
          "%s must be %s, not %s.", setting, range, NumberColumn.format(value));
    }
  }
}

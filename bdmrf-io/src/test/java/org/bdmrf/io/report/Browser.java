package org.bdmrf.io.report;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Headless Chromium from the PATH. Nothing is downloaded. */
final class Browser {
  /**
   * Warns that it lacks the DevTools protocol, which no test uses. The field keeps its level alive.
   */
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

  private Browser() {}

  /** Skips the calling test where there is no browser. */
  static ChromeDriver start(Path downloadDirectory) {
    Optional<File> browser = findOnPath("chromium", "chromium-browser", "google-chrome");
    Optional<File> driver = findOnPath("chromedriver");
    assumeTrue(
        browser.isPresent() && driver.isPresent(), "chromium and chromedriver are not on the PATH");
    ChromeOptions options = new ChromeOptions().setBinary(browser.orElseThrow());
    options.addArguments(
        "--headless",
        "--window-size=1300,1000",
        "--disable-gpu",
        "--disable-quic",
        "--disable-dev-shm-usage",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        // Back then loads the page again, which is when a browser restores controls.
        "--disable-features=BackForwardCache");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // Chromium does not start as root without it.
    }
    options.setExperimentalOption(
        "prefs",
        Map.of(
            "download.default_directory",
            downloadDirectory.toString(),
            "profile.default_content_setting_values.automatic_downloads",
            1));
    LoggingPreferences logging = new LoggingPreferences();
    logging.enable(LogType.BROWSER, Level.WARNING);
    options.setCapability(ChromeOptions.LOGGING_PREFS, logging);
    SELENIUM.setLevel(Level.SEVERE);
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(driver.orElseThrow()).build(),
        options);
  }

  static Optional<File> findOnPath(String... names) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(directory -> Arrays.stream(names).map(name -> new File(directory, name)))
        .filter(File::canExecute)
        .findFirst();
  }
}

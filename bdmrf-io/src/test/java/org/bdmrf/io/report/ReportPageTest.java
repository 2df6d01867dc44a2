package org.bdmrf.io.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.inference.analysis.FitCheck;
import org.bdmrf.inference.analysis.Reliability;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.io.figure.LineChart;
import org.bdmrf.io.graph.EdgeStatus;
import org.bdmrf.io.graph.Examples;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.layout.Layout;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.print.PrintOptions;
import org.w3c.dom.Element;

/** Uses the report in a real browser, as a reader would. */
class ReportPageTest {
  private static final String MARKUP = Examples.HOSTILE.get(0);
  private static final NetworkView VIEW = Examples.createHostileView();
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static ChromeDriver browser;

  @TempDir static Path downloads;
  @TempDir Path directory;
  private Layout layout;

  @BeforeEach
  void start() {
    if (browser == null) {
      browser = Browser.start(downloads);
    }
  }

  @AfterEach
  void theConsoleIsClean() {
    if (browser != null) {
      assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    }
  }

  @AfterAll
  static void quit() {
    if (browser != null) {
      browser.quit();
    }
  }

  @Test
  void searchesFiltersClicksAndSorts() throws IOException {
    open(Series.of(VIEW));
    String whole = captureCanvas();
    find("#search").sendKeys("A\"");
    assertThat(findTexts("#matches button")).containsExactly("a\"b");
    find("#matches button").click();
    assertThat(findTexts("#neighbors button")).containsExactly(MARKUP, "=1+1");
    assertThat(captureCanvas()).isNotEqualTo(whole);

    find("#threshold").sendKeys(Keys.END);
    assertThat(find("#shown").getText()).endsWith("1 of 5 edges");
    assertThat(findTexts("#neighbors button")).containsExactly(MARKUP);
    find("#threshold").sendKeys(Keys.HOME);

    clickNode(3);
    assertThat(find("#details h3").getText()).isEqualTo("日本語");
    assertThat(findTexts("#neighbors .number")).containsExactly("0.300", "0.200");

    find("#reset-view").click();
    find("#edges th:last-child button").click();
    assertThat(findTexts("#edges td:last-child"))
        .containsExactly("0.500", "0.300", "0.200", "0.100", "-0.400");
    find("#nodes th:last-child button").sendKeys(Keys.ENTER, Keys.ENTER);
    assertThat(findTexts("#nodes td:last-child"))
        .containsExactly("-0.200", "0", "0.100", "0.900", "1", "");
  }

  @Test
  void worksByKeyboardAlone() throws IOException {
    open(Series.of(VIEW));
    String whole = captureCanvas();
    new Actions(browser).sendKeys("/", "=1", Keys.ENTER).perform();
    assertThat(find("#details h3").getText()).isEqualTo("=1+1");
    new Actions(browser).sendKeys(Keys.ESCAPE).perform();
    assertThat(find("#details").getText()).isEmpty();

    find("#save-view button:last-child").sendKeys(Keys.TAB, "n");
    assertThat(find("#details h3").getText()).as("the strongest node").isEqualTo("a\"b");
    new Actions(browser).sendKeys(Keys.ESCAPE, "+", Keys.ARROW_LEFT).perform();
    assertThat(captureCanvas()).isNotEqualTo(whole);
    new Actions(browser).sendKeys("0").perform();
    assertThat(captureCanvas()).isEqualTo(whole);
  }

  @Test
  void hostileTextStaysText() throws IOException {
    open(Series.of(VIEW));
    assertThat(browser.getTitle()).startsWith(MARKUP);
    assertThat(findTexts("#nodes td:first-child")).containsExactlyElementsOf(Examples.HOSTILE);
    assertThat(
            findTexts(
                "h1, #findings dd, #notes li, #section-1 h2, #section-1 > p, #section-1 td, figcaption"))
        .hasSize(8)
        .containsOnly(MARKUP);
    assertThat(find("#methods p").getText()).isEqualTo(MARKUP);
    assertThat(browser.findElements(By.cssSelector("img"))).isEmpty();
    assertThat(browser.findElements(By.cssSelector("script"))).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void stepsThroughASeries(boolean ordered) throws IOException {
    Network empty = new Network(Examples.HOSTILE, List.of());
    NetworkView later = new NetworkView("later", empty, VIEW.colorGrouping());
    open(new Series("time", List.of(VIEW.withTitle("earlier"), later), ordered));
    clickNode(3);
    if (ordered) {
      find("#series [type=range]").sendKeys(Keys.ARROW_RIGHT);
    } else {
      find("#series label:last-child").click();
    }
    assertThat(find("#shown").getText()).endsWith("0 of 0 edges");
    assertThat(findTexts("#details h3")).containsExactly("日本語", "Neighbors shown: 0");
  }

  @Test
  void theTableFollowsTheFiltersAndResetClearsThem() throws IOException {
    open(createSeries(false));
    assertThat(find("#summary").getText()).isEqualTo("first · 24 variables · 23 edges");
    choose("blocks", "early → late");
    assertThat(findTexts("#edges td:nth-child(2)")).containsExactly("v12");
    choose("blocks", "");
    choose("sign", "negative");
    assertThat(findTexts("#edges td:first-child")).containsExactly("v0 = yes", "v10", "v20");
    choose("direction", "directed");
    assertThat(find("#shown").getText()).isEqualTo("0 of 23 edges");
    find("#reset-view").click();
    assertThat(find("#shown").getText()).isEqualTo("23 of 23 edges");
    String whole = captureCanvas();
    choose("verdict", "undecided");
    assertThat(findTexts("#edges td")).containsSubsequence("v3", "v9", "undecided", "0.050");
    assertThat(captureCanvas()).isNotEqualTo(whole);
    assertThat(find("#legend").getText()).contains("undecided").doesNotContain("positive");
  }

  @Test
  void aSliderStepKeepsTheSearchAndBackRestoresTheView() throws IOException {
    open(createSeries(true));
    find("#edges [type=search]").sendKeys("v22");
    find("#series [type=range]").sendKeys(Keys.ARROW_RIGHT);
    assertThat(findTexts("#edges td:first-child")).containsExactly("v21", "v22");
    choose("sign", "positive");
    find("#threshold").sendKeys(Keys.PAGE_UP, Keys.PAGE_UP, Keys.PAGE_UP, Keys.PAGE_UP);
    String threshold = find("#threshold").getDomProperty("value");
    String count = find("#shown").getText();
    String picture = captureCanvas();
    waitUntil(() -> threshold.equals(browser.executeScript("return history.state?.threshold")));
    browser.get("about:blank");
    browser.navigate().back();
    assertThat(find("#threshold").getDomProperty("value")).isEqualTo(threshold);
    assertThat(find("#series output").getText()).isEqualTo("second");
    assertThat(find("#shown").getText()).isEqualTo(count).doesNotStartWith("23");
    assertThat(captureCanvas()).isEqualTo(picture);
  }

  @Test
  void savesTheWholeTableAndThePresentView() throws Exception {
    open(createSeries(false));
    find("#edges .save").click();
    assertThat(Files.readAllLines(waitForDownload("edges.csv")))
        .hasSize(24)
        .contains("v0 = yes,v1,\"undirected, negative\",present,-0.96,-0.48");
    choose("sign", "negative");
    find("#search").sendKeys("v23", Keys.ENTER);
    IntStream.range(0, 6).forEach(_ -> find("#zoom-in").click());
    find("#save-view button:nth-last-child(2)").click();
    List<Element> texts =
        Examples.findElements(Files.readString(waitForDownload("network.svg")), "text");
    assertThat(texts.stream().map(Element::getTextContent))
        .as("the title, the selected node after zooming, and the legend with its filter")
        .contains("first", "v23", "early", "late", "Showing", "negative")
        .doesNotContain("positive");
    find("#reset-view").click();
    find("#save-view button:last-child").click();
    BufferedImage image = ImageIO.read(waitForDownload("network.png").toFile());
    int[] pixels =
        image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    assertThat(image.getWidth()).isEqualTo(2880);
    assertThat(Arrays.stream(pixels).anyMatch(rgb -> rgb == 0xFF0072B2))
        .as("the legend's blue")
        .isTrue();
  }

  @Test
  void savedTextStaysTextInASpreadsheet() throws IOException {
    open(Series.of(VIEW));
    find("#nodes .save").click();
    String csv = Files.readString(waitForDownload("nodes.csv"));
    assertThat(csv.lines()).contains("'=1+1,&,1", "\"a\"\"b\",<b>,0.9", "<!-- {{d3}} &lt;,&,-0.2");
  }

  @Test
  void printsEveryNetworkAndEveryRow() throws IOException {
    open(createSeries(false));
    browser.executeScript(
        """
        const read = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent);
        addEventListener("beforeprint", () => {
          window.printed = { figures: read("#printed text"), rows: read("#edges tbody tr") };
        });
        """);
    byte[] pdf = Base64.getDecoder().decode(browser.print(new PrintOptions()).getContent());
    assertThat(pdf).startsWith("%PDF".getBytes(StandardCharsets.US_ASCII));
    assertThat(browser.executeScript("return printed.figures"))
        .asInstanceOf(LIST)
        .contains("first", "second", "v0 = yes", "positive", "Strength");
    assertThat(browser.executeScript("return printed.rows")).asInstanceOf(LIST).hasSize(23);
    assertThat(findTexts("#edges tbody tr")).hasSize(15);
  }

  /** Twice a chain of 24 nodes in two blocks, in which every tenth edge is negative. */
  private static Series createSeries(boolean ordered) {
    List<String> names = IntStream.range(0, 24).mapToObj(node -> "v" + node).toList();
    List<Edge> edges =
        IntStream.range(0, 23)
            .mapToObj(node ->
                Examples.edge(
                    "v" + node,
                    "v" + (node + 1),
                    node == 11,
                    (node % 10 == 0 ? -1 : 1) * (24 - node) / 50.0))
            .toList();
    NetworkView view =
        new NetworkView(
            "first",
            new Network(names, edges),
            List.of(
                new Grouping(
                    "block",
                    List.of("early", "late"),
                    IntStream.range(0, 24).map(node -> node / 12).toArray())),
            List.of(
                LabelColumn.of(
                    NetworkView.CODED_ONE,
                    names.stream().map(name -> name.equals("v0") ? "yes" : "").toList())),
            List.of(),
            Map.of(EdgeStatus.UNDECIDED, List.of(Examples.edge("v3", "v9", false, 0.05))));
    return new Series("wave", List.of(view, view.withTitle("second")), ordered);
  }

  /** Uses the keyboard, since the driver's click on an option fires no input event. */
  private static void choose(String control, String value) {
    String index = find("[name=" + control + "] [value='" + value + "']").getDomProperty("index");
    find("[name=" + control + "]")
        .sendKeys(Keys.HOME + Keys.DOWN.toString().repeat(Integer.parseInt(index)));
  }

  private static Path waitForDownload(String name) {
    Path file = downloads.resolve(name);
    waitUntil(() -> file.toFile().length() > 0);
    return file;
  }

  private static void waitUntil(BooleanSupplier condition) {
    Instant deadline = Instant.now().plus(TIMEOUT);
    while (!condition.getAsBoolean()) {
      assertThat(Instant.now()).isBefore(deadline);
      LockSupport.parkNanos(20_000_000);
    }
  }

  private void open(Series series) throws IOException {
    layout = Layout.ofViews(series.views());
    double[] fractions = {0.25, 0.75};
    LineChart.Line line = new LineChart.Line(MARKUP, fractions, new double[] {1, Double.NaN});
    Section section =
        new Section(
            MARKUP,
            new SectionContent.Paragraph(MARKUP),
            new SectionContent.Rows(List.of(new LabelColumn("test", List.of(MARKUP), new int[1]))),
            new SectionContent.Illustration(
                new LineChart(MARKUP, MARKUP, true, List.of(line, line), 0.5).draw()),
            new SectionContent.Distributions(
                List.of(
                    new FitCheck(
                        MARKUP,
                        List.of(MARKUP, "<i>"),
                        -0.5,
                        1,
                        fractions,
                        fractions,
                        new Reliability(fractions, fractions, fractions)))));
    MethodsParagraph methods = new MethodsParagraph(MARKUP, List.of(Bibliography.MODEL));
    Diagnostic diagnostic = Diagnostic.of(Diagnostic.Kind.EMPTY_GRAPH, "%s", MARKUP);
    Report report =
        new Report(
            MARKUP,
            "",
            Map.of(Topic.NETWORK, MARKUP),
            List.of(diagnostic),
            series,
            layout,
            List.of(),
            methods);
    Path page = directory.resolve("report.html");
    Files.writeString(page, Examples.text(report.withSection(section)::write));
    browser.get(page.toUri().toString());
  }

  /** The layout is centred on the canvas, and as large as fits. */
  private void clickNode(int node) {
    WebElement canvas = find("canvas");
    browser.executeScript("arguments[0].scrollIntoView()", canvas);
    double fit =
        Math.min(
            canvas.getSize().getWidth() / layout.width(),
            canvas.getSize().getHeight() / layout.height());
    int right = (int) (fit * (layout.x()[node] - layout.width() / 2));
    int down = (int) (fit * (layout.y()[node] - layout.height() / 2));
    new Actions(browser).moveToElement(canvas, right, down).click().perform();
  }

  private static String captureCanvas() {
    String afterPainting = "requestAnimationFrame(() => arguments[1](arguments[0].toDataURL()))";
    return (String) browser.executeAsyncScript(afterPainting, find("canvas"));
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static List<String> findTexts(String selector) {
    return browser.findElements(By.cssSelector(selector)).stream()
        .map(WebElement::getText)
        .toList();
  }
}

package io.pumphouse.app.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pumphouse.console.Pages;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;

/** The one Chromium that all tests share. It finds things by the words that a user sees, and waits for them. */
public final class Browser {
    private static final Path TARGET = Path.of("target").toAbsolutePath();
    private static final String FIND = """
            const [selector, name] = arguments;
            const scope = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document;
            const names = e => [e.getAttribute('aria-label'), e.innerText, e.firstChild?.textContent,
                ...[...e.labels ?? []].map(label => label.textContent)];
            return [...scope.querySelectorAll(selector)]
                .find(e => !e.disabled && e.checkVisibility() && names(e).some(text => text?.trim() === name));
            """;

    // It warns of DevTools versions that these tests do not use. A logger keeps its level only while it is held.
    private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

    private static Browser shared;

    private final ChromeDriver driver;
    private final Path downloads;

    private Browser(Path chromium, Path chromedriver) throws IOException {
        SELENIUM_LOG.setLevel(Level.SEVERE);
        downloads = Files.createTempDirectory(TARGET, "downloads");
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium.toFile())
                .addArguments(
                        "--headless",
                        "--window-size=1440,1000",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--no-proxy-server",
                        "--lang=en-US",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
                .setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver.toFile())
                        .build(),
                options);
        Runtime.getRuntime().addShutdownHook(new Thread(driver::quit));
    }

    /** Skips the test if Chromium or the console's pages are missing. */
    static synchronized Browser shared() throws IOException {
        assumeTrue(Pages.areBuilt(), "the console's pages were not built; they need Node.js");
        if (shared == null) {
            Optional<Path> chromium = onPath("chromium").or(() -> onPath("chromium-browser"));
            Optional<Path> chromedriver = onPath("chromedriver");
            assumeTrue(chromium.isPresent() && chromedriver.isPresent(), "chromium or chromedriver is not on PATH");
            shared = new Browser(chromium.get(), chromedriver.get());
        }
        return shared;
    }

    private static Optional<Path> onPath(String program) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    public ChromeDriver driver() {
        return driver;
    }

    /** Opens a page as this user, without the login form. */
    public void open(Login login, String path) {
        ServedConsole console = login.console();
        String[] cookie = login.sessionCookie().split("[=;]");
        driver.executeCdpCommand(
                "Network.setCookie",
                Map.of("name", cookie[0], "value", cookie[1], "url", console.url("/api"), "path", "/api"));
        driver.get(console.url(path));
    }

    /** Presses the button, link, tab or checkbox of this name, in the open dialog if there is one. */
    public void click(String name) {
        eventually(() -> named("button, a, summary, [role=button], [role=option], input", name)
                .click());
    }

    /** Replaces the text of the field with this label. */
    public void fill(String label, String text) {
        eventually(() -> named("input, textarea, [contenteditable]", label)
                .sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.BACK_SPACE, text));
    }

    public void choose(String label, String option) {
        eventually(() -> named("select", label)
                .findElement(By.xpath(".//option[.=\"" + option + "\"]"))
                .click());
    }

    /** Gives a file to the page's file input. */
    public void upload(Path file) {
        eventually(() -> driver.findElement(By.cssSelector("input[type=file]"))
                .sendKeys(file.toAbsolutePath().toString()));
    }

    /** Types into whatever has the focus. */
    public void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    public WebElement find(String selector) {
        return patiently().until(() -> driver.findElement(By.cssSelector(selector)), Objects::nonNull);
    }

    public String text() {
        return String.valueOf(driver.executeScript("return document.body.innerText"));
    }

    public void see(String... words) {
        eventually(() -> assertThat(text()).contains(words));
    }

    public void seeNo(String... words) {
        eventually(() -> assertThat(text()).doesNotContain(words));
    }

    /** Clicks, and returns the file that the browser saves. */
    public Path download(String link, String fileName) throws IOException {
        Path file = downloads.resolve(fileName);
        Files.deleteIfExists(file);
        click(link);
        eventually(() -> assertThat(file).isNotEmptyFile());
        return file;
    }

    /** Saves {@code target/screenshots/NAME.png}. */
    public void screenshot(String name) throws IOException {
        Path folder = Files.createDirectories(TARGET.resolve("screenshots"));
        Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    /** Repeats a step until it passes. */
    public void eventually(Runnable step) {
        patiently().untilAsserted(step::run);
    }

    /** Forgets the user, and returns the errors of scripts and of the content security policy. */
    List<String> leave() {
        driver.executeScript("try { localStorage.clear() } catch {}");
        driver.get("about:blank");
        driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
        return driver.manage().logs().get("browser").getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> message.contains("Uncaught") || message.contains("Content Security Policy"))
                .toList();
    }

    private WebElement named(String selector, String name) {
        Object found = driver.executeScript(FIND, selector, name);
        assertThat(found).as("a control named '%s'", name).isNotNull();
        return (WebElement) found;
    }

    private static ConditionFactory patiently() {
        return await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofSeconds(30))
                .ignoreExceptionsInstanceOf(WebDriverException.class);
    }
}

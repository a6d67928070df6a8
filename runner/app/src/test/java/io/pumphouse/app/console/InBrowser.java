package io.pumphouse.app.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/** The base of browser tests. A test that fails leaves {@code target/screenshots/failed-METHOD.png}. */
public abstract class InBrowser {
    protected Browser browser;
    protected ServedConsole console;

    @RegisterExtension
    final TestExecutionExceptionHandler photographer = (context, failure) -> {
        browser.screenshot("failed-" + context.getRequiredTestMethod().getName());
        throw failure;
    };

    @BeforeEach
    final void openBrowser() throws IOException {
        browser = Browser.shared();
        console = ServedConsole.shared();
    }

    @AfterEach
    final void noScriptFailed() {
        if (browser != null) {
            assertThat(browser.leave()).isEmpty();
        }
    }
}

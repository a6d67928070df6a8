package io.pumphouse.app.console;

import io.pumphouse.engine.access.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class LoginBrowserTest extends InBrowser {
    @Test
    void theFirstAdminLogsInByKeyboardAndOutAgain() throws IOException {
        String password = Files.readString(console.project().folder().resolve("data/admin-password"))
                .strip();
        browser.driver().get(console.url("/"));
        browser.see("Log in");
        browser.press("admin", Keys.TAB, "not the password", Keys.ENTER);
        browser.see("The name or password is wrong");
        browser.screenshot("login-refused");

        browser.fill("Password", password);
        browser.press(Keys.ENTER);
        browser.click("Log out");
        browser.see("Log in");
    }

    @Test
    void anEndedSessionIsRenewedOverThePage() throws IOException {
        Login viewer = console.login(Role.VIEWER);
        browser.open(viewer, "/no/such/page");
        browser.see("There is no page at this address");
        browser.driver().executeCdpCommand("Network.clearBrowserCookies", Map.of());

        browser.click("Log out");
        browser.see("Your session has ended");
        browser.screenshot("session-ended");
        browser.fill("Password", viewer.password());
        browser.click("Log in");
        browser.seeNo("Your session has ended");
        browser.see("There is no page at this address");
    }
}

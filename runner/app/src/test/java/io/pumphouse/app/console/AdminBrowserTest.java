package io.pumphouse.app.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.engine.access.Role;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

class AdminBrowserTest extends InBrowser {
    @Test
    void anAdminAddsASenderGivesItATokenAndFindsBothInTheTrail() throws IOException {
        browser.open(console.login(Role.ADMIN), "/users");
        browser.see("Parameters");
        browser.click("Add a user");
        browser.see("Limit to some packages");
        browser.press("lib rary", Keys.TAB, "sender", Keys.TAB, "monthly-expenses", Keys.TAB, "library", Keys.ENTER);
        browser.see("cannot name a user");
        browser.screenshot("users-refused");
        browser.fill("Name", "library");
        browser.click("Add");
        browser.see("The password of library");
        browser.press(Keys.ESCAPE);
        browser.see("department = library");
        browser.screenshot("users");

        browser.click("Tokens");
        browser.click("Issue a token");
        browser.choose("User", "library (sender)");
        browser.fill("Label", "<i>nightly</i>");
        browser.click("Issue");
        Login library =
                new Login(console, "library", "", browser.find("dialog pre").getText());
        assertThat(library.get("/api/sender").json().at("/fixed/department").asString())
                .isEqualTo("library");
        browser.screenshot("tokens");
        browser.click("Done");
        browser.click("Revoke <i>nightly</i>");
        browser.click("Revoke");
        browser.seeNo("nightly");
        library.get("/api/sender").assertRefused(401, "log in");

        browser.click("Audit trail");
        browser.see("Revoke a token", "<i>nightly</i>", "library: sender of monthly-expenses");
        browser.screenshot("audit");
        browser.fill("Search", "no such words");
        browser.see("Nothing matches");
        browser.screenshot("audit-empty");
    }

    @ParameterizedTest
    @CsvSource({
        "SENDER, /users, admin",
        "VIEWER, /audit, admin",
        "OPERATOR, /tokens, admin",
        "DESIGNER, /users, admin",
        "ADMIN, /send, sender"
    })
    void eachRoleIsRefusedWhatItMayNotDo(Role role, String page, String needed) throws IOException {
        browser.open(console.login(role, "monthly-expenses"), page);

        browser.see("This page needs the role " + needed + ", and yours is " + role);
        assertThat(browser.find("nav").getDomProperty("innerHTML")).doesNotContain(page);
        String api = "/api" + page.replace("/send", "/sender");
        assertThat(browser.driver().executeScript("return fetch(arguments[0]).then(answer => answer.status)", api))
                .isEqualTo(403L);
        browser.screenshot("refused-" + role);
    }
}

package io.pumphouse.routes.mail;

import static io.pumphouse.routes.task.Packages.failure;
import static io.pumphouse.routes.task.Packages.succeeded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import io.pumphouse.api.ErrorCode;
import io.pumphouse.routes.ftp.TestServer;
import io.pumphouse.routes.task.Packages;
import jakarta.mail.Header;
import jakarta.mail.Multipart;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MailTaskTest {
    private static GreenMail mailboxes;
    private static Packages packages;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        mailboxes = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());
        mailboxes.start();
        packages = new Packages(folder, """
                smtp: { url: "smtp://127.0.0.1:%1$d", from: "Loads <loads@example.com>" }
                clear: { url: "smtp://127.0.0.1:%1$d", from: loads@example.com, user: loader, password: secret }
                """.formatted(mailboxes.getSmtp().getPort()));
    }

    @BeforeEach
    void empty() throws Exception {
        mailboxes.purgeEmailFromAllMailboxes();
    }

    @AfterAll
    static void stop() {
        packages.close();
        mailboxes.stop();
    }

    @Test
    void valuesStayTextAndAttachmentsStayWhole() throws Exception {
        Files.writeString(packages.folder.resolve("a b.csv"), "é\n1\r\n.\n");
        succeeded(packages.step("""
                mail:
                  connection: smtp
                  to: ["${value} <a@example.com>", "b@example.com; c@example.com"]
                  cc: d@example.com
                  bcc: [e@example.com, "${NULL(DT_WSTR, 1)}"]
                  subject: "Done: ${value}"
                  text: ${value}
                  html: <p title=${value}><b>${value}</b></p>
                  attach: a b.csv
                """, "é, <x@y.z>\nBcc: z"));

        assertThat(mailboxes.getReceivedMessages()).hasSize(5);
        MimeMessage mail = mailboxes.getReceivedMessages()[0];
        assertThat(mail.getSubject()).isEqualTo("Done: é, <x@y.z> Bcc: z");
        assertThat(((InternetAddress) mail.getAllRecipients()[0]).getPersonal()).isEqualTo("é, <x@y.z> Bcc: z");
        assertThat(Collections.list(mail.getAllHeaders()))
                .extracting(Header::getName)
                .isSubsetOf(
                        "Return-Path",
                        "Received",
                        "Date",
                        "From",
                        "To",
                        "Cc",
                        "Message-ID",
                        "Subject",
                        "MIME-Version",
                        "Content-Type",
                        "Auto-Submitted");
        Multipart parts = (Multipart) mail.getContent();
        Multipart bodies = (Multipart) parts.getBodyPart(0).getContent();
        assertThat((String) bodies.getBodyPart(0).getContent()).isEqualToNormalizingNewlines("é, <x@y.z>\nBcc: z");
        assertThat((String) bodies.getBodyPart(1).getContent())
                .isEqualToNormalizingNewlines(
                        "<p title=é,&#32;&#60;x@y.z&#62;&#10;Bcc:&#32;z><b>é, &#60;x@y.z&#62;\nBcc: z</b></p>");
        assertThat(parts.getBodyPart(1).getFileName()).isEqualTo("a b.csv");
        assertThat(parts.getBodyPart(1).getInputStream())
                .hasBinaryContent(Files.readAllBytes(packages.folder.resolve("a b.csv")));
    }

    @Test
    void aSubjectIsNotReadAsAnEncodedWord() throws Exception {
        String subject = "see =?UTF-8?B?aGlkZGVu?= é";
        succeeded(packages.step("mail: { connection: smtp, to: a@example.com, subject: '${value}' }", subject));
        assertThat(mailboxes.getReceivedMessages()[0].getSubject()).isEqualTo(subject);
    }

    @Test
    void anAlertCarriesTheReportIfThereIsOne() throws Exception {
        Files.writeString(packages.folder.resolve("bad.csv"), "n\nmany\n");
        String steps = """
                steps:
                  - name: load
                    flow: [{ read: { file: "${value}", columns: { n: int } } }, { write: out.csv }]
                  - name: alert
                    after: { load: failure }
                    mail: { connection: smtp, to: a@example.com, subject: "${load.error}", attach: "${load.report}" }
                """;
        failure(packages.run(steps, "bad.csv"), ErrorCode.BAD_VALUE);
        failure(packages.run(steps, "missing.csv"), ErrorCode.FILE_NOT_FOUND);

        MimeMessage[] mails = mailboxes.getReceivedMessages();
        assertThat(mails[0].getSubject()).contains("many");
        assertThat(((Multipart) mails[0].getContent()).getBodyPart(1).getInputStream())
                .isNotEmpty();
        assertThat(mails[1].getSubject()).contains("missing.csv");
        assertThat(mails[1].isMimeType("text/plain")).isTrue();
    }

    @Test
    void badInputSendsNothing() throws IOException {
        String task = "mail: { connection: smtp, subject: s, %s }";
        for (String value : new String[] {
            "a@example.com, b@example.com", "a@example.com\r\nBcc: b@example.com", "g: a@example.com;", ""
        }) {
            failure(packages.step(task.formatted("to: '${value}'"), value), ErrorCode.BAD_PARAMETER);
        }
        String attach = task.formatted("to: a@example.com, attach: '${value}'");
        failure(packages.step(attach, packages.folder.resolve("test.yaml").toString()), ErrorCode.PATH_OUTSIDE_FOLDER);
        failure(packages.step(attach, "missing.csv"), ErrorCode.FILE_NOT_FOUND);
        assertThatThrownBy(() -> packages.step(task.formatted("to: finance")))
                .hasMessageContaining("is not one mail address");
        assertThat(failure(
                        packages.step("mail: { connection: clear, to: a@example.com, subject: s }"),
                        ErrorCode.LOGIN_REFUSED))
                .contains("never sent in clear");
        assertThat(mailboxes.getReceivedMessages()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"smtp", "smtps"})
    void aLoginGoesOnlyOverCheckedTls(String scheme, @TempDir Path folder) throws Exception {
        try (TlsMailServer server = new TlsMailServer(TestServer.tls(), scheme.equals("smtps"));
                Packages secure =
                        new Packages(folder, """
                        right: { url: "%1$s://127.0.0.1:%2$d", user: loader, password: a+b, certificate: "%3$s" }
                        wrong: { url: "%1$s://127.0.0.1:%2$d", user: loader, password: other, certificate: "%3$s" }
                        untrusting: { url: "%1$s://127.0.0.1:%2$d", user: loader, password: a+b }
                        misnamed: { url: "%1$s://localhost:%2$d", user: loader, password: a+b, certificate: "%3$s" }
                        """.formatted(scheme, server.port(), TestServer.certificate()))) {
            String task =
                    "mail: { connection: %s, from: loads@example.com, to: [a@example.com, %s@example.com], subject: s }";
            assertThat(failure(secure.step(task.formatted("untrusting", "b")), ErrorCode.LOGIN_REFUSED))
                    .contains("is not trusted");
            assertThat(failure(secure.step(task.formatted("misnamed", "b")), ErrorCode.LOGIN_REFUSED))
                    .contains("is not for 'localhost'");
            assertThat(server.secured).isEmpty();

            failure(secure.step(task.formatted("wrong", "b")), ErrorCode.LOGIN_REFUSED);
            assertThat(failure(secure.step(task.formatted("right", "550")), ErrorCode.REQUEST_REFUSED))
                    .contains("550@example.com");
            failure(secure.step(task.formatted("right", "451")), ErrorCode.UNAVAILABLE);
            secure.assertStops(task.formatted("right", "silent"), server.silent);
            assertThat(server.secured).doesNotContain("DATA");

            succeeded(secure.step(task.formatted("right", "b")));
            assertThat(server.secured).contains("Subject: s");
            assertThat(server.inClear).allMatch(line -> line.matches("EHLO .*|STARTTLS"));
        }
    }
}

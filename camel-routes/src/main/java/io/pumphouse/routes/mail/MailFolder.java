package io.pumphouse.routes.mail;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.settings.Name;
import io.pumphouse.routes.server.Server;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Properties;

/** Keeps mails as files in place of sending them, for an installation that has no mail server. */
final class MailFolder {
    static final String PREFIX = "mailbox:";

    private static final int LONGEST_NAME = 60;

    private MailFolder() {}

    static Server of(Name name, ConnectionSettings settings, Path base) {
        String folder = settings.url().substring(PREFIX.length());
        if (folder.isBlank()) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING, null, "'" + name + "' names no folder; write it as in mailbox:data/mail");
        }
        return new Server(name.text(), PREFIX, "", 0, folder, settings, base);
    }

    static boolean is(Server server) {
        return server.scheme().equals(PREFIX);
    }

    /** The file is named for the subject and the step, so a repeat replaces it. */
    static void keep(Letter letter) throws MessagingException, IOException {
        MimeMessage message = letter.compose(Session.getInstance(new Properties()));
        String words = requireNonNullElse(message.getSubject(), "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        String name = (words.isEmpty() ? "mail" : words.substring(0, Math.min(LONGEST_NAME, words.length()))) + "-"
                + letter.context().key().substring(0, 12) + ".eml";
        Path folder = Files.createDirectories(
                letter.server().base().resolve(letter.server().folder()));
        try (OutputStream out = Files.newOutputStream(letter.context().stage(folder.resolve(name)))) {
            message.writeTo(out);
        }
    }
}

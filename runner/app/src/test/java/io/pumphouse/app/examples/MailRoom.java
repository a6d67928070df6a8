package io.pumphouse.app.examples;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A real SMTP server, whose mails a test takes as they come. */
final class MailRoom implements AutoCloseable {
    private final GreenMail server =
            new GreenMail(new ServerSetup(0, "127.0.0.1", ServerSetup.PROTOCOL_SMTP).dynamicPort());
    private final Set<String> taken = new HashSet<>();

    MailRoom() {
        server.start();
    }

    String url() {
        return "smtp://127.0.0.1:" + server.getSmtp().getPort();
    }

    /** A connection's settings, as YAML. */
    String connection() {
        return "{ url: '" + url() + "', from: loads@example.com }";
    }

    /** Those not yet taken, each as {@code recipient | subject | text | attachment}. */
    List<String> take() throws MessagingException, IOException {
        List<String> mails = new ArrayList<>();
        for (MimeMessage mail : server.getReceivedMessages()) {
            if (taken.add(mail.getMessageID())) {
                mails.add(mail.getAllRecipients()[0] + " | " + mail.getSubject() + " | " + content(mail));
            }
        }
        return mails;
    }

    private static String content(Part part) throws MessagingException, IOException {
        if (part.getFileName() != null) {
            return part.getFileName();
        }
        if (!(part.getContent() instanceof Multipart parts)) {
            return part.getContent().toString().strip().replaceAll("\\s+", " ");
        }
        List<String> each = new ArrayList<>();
        for (int i = 0; i < parts.getCount(); i++) {
            each.add(content(parts.getBodyPart(i)));
        }
        return String.join(" | ", each);
    }

    @Override
    public void close() {
        server.stop();
    }
}

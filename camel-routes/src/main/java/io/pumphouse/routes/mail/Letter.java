package io.pumphouse.routes.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.OutsideAct;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.settings.TextTemplate;
import io.pumphouse.routes.server.Server;
import io.pumphouse.routes.task.Escapes;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.ContentDisposition;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.MimePart;
import jakarta.mail.internet.ParameterList;
import java.io.IOException;
import java.net.URLConnection;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts one mail together. */
record Letter(MailTask.Settings settings, Server server, List<LocalFile> files, StepContext context) {
    private static final int MOST_SUBJECT_CHARACTERS = 900;
    private static final Pattern ONE_WORD = Pattern.compile(".{1,10}");

    MimeMessage compose(Session session) throws MessagingException, IOException {
        InternetAddress from = from();
        String domain = from.getAddress().substring(from.getAddress().indexOf('@'));
        MimeMessage message = new MimeMessage(session) {
            /** The same in every attempt, so that a mailbox can drop a repeat. */
            @Override
            protected void updateMessageID() throws MessagingException {
                setHeader("Message-ID", "<" + context.key() + domain + ">");
            }
        };
        message.setFrom(from);
        message.setRecipients(RecipientType.TO, addresses(settings.to()));
        message.setRecipients(RecipientType.CC, addresses(settings.cc()));
        message.setRecipients(RecipientType.BCC, addresses(settings.bcc()));
        message.setReplyTo(addresses(settings.replyTo()));
        if (message.getAllRecipients() == null) {
            throw noRecipient();
        }
        String subject = subject();
        if (subject.contains("=?")) {
            message.setHeader("Subject", encodedWords(subject));
        } else {
            message.setSubject(subject, UTF_8.name());
        }
        // Keeps out-of-office answers away.
        message.setHeader("Auto-Submitted", "auto-generated");
        if (settings.priority() != MailTask.Priority.NORMAL) {
            boolean high = settings.priority() == MailTask.Priority.HIGH;
            message.setHeader("Importance", high ? "high" : "low");
            message.setHeader("X-Priority", high ? "1" : "5");
        }
        if (files.isEmpty()) {
            writeBody(message);
            return message;
        }
        MimeBodyPart body = new MimeBodyPart();
        writeBody(body);
        MimeMultipart parts = new MimeMultipart(body);
        for (LocalFile file : files) {
            parts.addBodyPart(attachment(file));
        }
        message.setContent(parts);
        return message;
    }

    OutsideAct describe() {
        Map<String, String> details = new LinkedHashMap<>();
        details.put("from", from().getAddress());
        details.put("to", listed(settings.to()));
        details.put("cc", listed(settings.cc()));
        details.put("bcc", listed(settings.bcc()));
        if (Stream.of("to", "cc", "bcc").map(details::get).allMatch(""::equals)) {
            throw noRecipient();
        }
        details.put("subject", subject());
        details.put(
                "text",
                Optional.ofNullable(settings.text())
                        .flatMap(text -> text.find(context.variables()))
                        .orElse(""));
        details.put(
                "html", settings.html() == null ? "" : settings.html().render(context.variables(), Escapes::markup));
        details.put("attach", files.stream().map(LocalFile::name).collect(Collectors.joining(", ")));
        details.values().removeIf(String::isEmpty);
        return new OutsideAct("mail", details, OutsideAct.Reach.TELLS);
    }

    private String listed(List<TextTemplate> templates) {
        return Stream.of(addresses(templates)).map(InternetAddress::getAddress).collect(Collectors.joining(", "));
    }

    private static PumphouseException noRecipient() {
        return new PumphouseException(
                ErrorCode.BAD_PARAMETER, null, "every recipient came out as null or empty; give one an address");
    }

    static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\u2028\\u2029]+", " ");
    }

    /** A long error makes a long subject, and servers refuse a line of 1,000 characters. */
    private String subject() {
        String subject = oneLine(settings.subject().find(context.variables()).orElse(""));
        return subject.codePointCount(0, subject.length()) <= MOST_SUBJECT_CHARACTERS
                ? subject
                : subject.substring(0, subject.offsetByCodePoints(0, MOST_SUBJECT_CHARACTERS)) + "...";
    }

    /** The library leaves ASCII as it is, and a reader would then decode a value that looks like an encoded word. */
    private static String encodedWords(String text) {
        return ONE_WORD.matcher(text)
                .results()
                .map(word -> "=?UTF-8?B?"
                        + Base64.getEncoder().encodeToString(word.group().getBytes(UTF_8)) + "?=")
                .collect(Collectors.joining("\r\n "));
    }

    private InternetAddress from() {
        List<InternetAddress> senders = settings.from() != null
                ? Addresses.of(settings.from(), context.variables())
                : Addresses.written(
                        requireNonNull(server.settings().from()),
                        problem -> server.failure(ErrorCode.BAD_SETTING, problem));
        if (senders.size() != 1) {
            throw new PumphouseException(ErrorCode.BAD_SETTING, null, "a mail has one sender; give 'from' one address");
        }
        return senders.get(0);
    }

    private InternetAddress[] addresses(List<TextTemplate> templates) {
        return templates.stream()
                .flatMap(template -> Addresses.of(template, context.variables()).stream())
                .toArray(InternetAddress[]::new);
    }

    private void writeBody(MimePart part) throws MessagingException {
        Variables variables = context.variables();
        Optional<String> text = Optional.ofNullable(settings.text()).flatMap(template -> template.find(variables));
        if (settings.html() == null) {
            part.setText(text.orElse(""), UTF_8.name());
            return;
        }
        String html = settings.html().render(variables, Escapes::markup);
        if (text.isEmpty()) {
            part.setText(html, UTF_8.name(), "html");
            return;
        }
        MimeBodyPart plain = new MimeBodyPart();
        plain.setText(text.get(), UTF_8.name());
        MimeBodyPart rich = new MimeBodyPart();
        rich.setText(html, UTF_8.name(), "html");
        part.setContent(new MimeMultipart("alternative", plain, rich));
    }

    private static MimeBodyPart attachment(LocalFile file) throws MessagingException, IOException {
        MimeBodyPart part = new MimeBodyPart();
        String type = URLConnection.guessContentTypeFromName(file.name());
        // Any other encoding would change the file's line ends.
        part.attachFile(file.path().toFile(), requireNonNullElse(type, "application/octet-stream"), "base64");
        ParameterList name = new ParameterList();
        name.set("filename", file.name(), UTF_8.name());
        part.setHeader("Content-Disposition", new ContentDisposition(MimePart.ATTACHMENT, name).toString());
        part.removeHeader("Content-Type");
        return part;
    }
}

package io.pumphouse.routes.mail;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.settings.TextTemplate;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.UnsupportedEncodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads mail addresses. The author may write several in one text, but no value can add a recipient. */
final class Addresses {
    private Addresses() {}

    static void check(TextTemplate template) {
        template.fixed().ifPresent(text -> written(text, template::bad));
    }

    static List<InternetAddress> written(String text, Function<String, PumphouseException> bad) {
        List<InternetAddress> addresses = new ArrayList<>();
        try {
            // Outlook parts addresses with semicolons.
            for (InternetAddress found : InternetAddress.parse(text.replace(';', ','), true)) {
                addresses.add(one(found.getPersonal() == null ? "" : found.getPersonal(), found.getAddress(), bad));
            }
        } catch (AddressException e) {
            throw notOne(text, bad);
        }
        return addresses;
    }

    static List<InternetAddress> of(TextTemplate template, Variables variables) {
        if (template.fixed().isPresent()) {
            return written(template.fixed().get(), template::bad);
        }
        // Only the author's own commas and brackets have a meaning.
        List<InternetAddress> addresses = new ArrayList<>();
        StringBuilder read = new StringBuilder();
        String name = "";
        boolean quoted = false;
        for (TextTemplate.Piece piece : template.pieces(variables)) {
            for (char c : piece.text().toCharArray()) {
                if (piece.isValue() || (quoted ? "\"" : "\"<>,;").indexOf(c) < 0) {
                    read.append(c);
                } else if (c == '"') {
                    quoted = !quoted;
                } else if (c == '<') {
                    name = read.toString();
                    read.setLength(0);
                } else {
                    add(addresses, name, read, template);
                    name = "";
                }
            }
        }
        add(addresses, name, read, template);
        return addresses;
    }

    private static void add(List<InternetAddress> addresses, String name, StringBuilder read, TextTemplate template) {
        if (!read.toString().isBlank()) {
            addresses.add(one(name.strip(), read.toString().strip(), template::bad));
        }
        read.setLength(0);
    }

    private static InternetAddress one(String name, String address, Function<String, PumphouseException> bad) {
        if (!address.matches("[^\\s\\p{Cc}<>,;:\"()@]+@[^@]+")
                || !US_ASCII.newEncoder().canEncode(address)) {
            throw notOne(address, bad);
        }
        try {
            InternetAddress whole =
                    new InternetAddress(address, name.isEmpty() ? null : Letter.oneLine(name), UTF_8.name());
            whole.validate();
            return whole;
        } catch (AddressException | UnsupportedEncodingException e) {
            throw notOne(address, bad);
        }
    }

    private static PumphouseException notOne(String text, Function<String, PumphouseException> bad) {
        return bad.apply(RowErrors.quote(text)
                + " is not one mail address; write it as name@example.com, in ASCII, and give several as a list");
    }
}

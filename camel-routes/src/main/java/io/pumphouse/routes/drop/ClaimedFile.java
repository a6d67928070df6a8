package io.pumphouse.routes.drop;

import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.delivery.Delivery;
import io.pumphouse.api.delivery.TriggerHost;
import io.pumphouse.api.rows.RowErrors;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A claim's file: the path that it was dropped at, the pattern that took it, and how it was when it was claimed. */
record ClaimedFile(Claim claim, String path, String pattern, long size, long modified) {
    private static final String PROPERTY = "droppedFile";
    private static final Pattern SPELLING = Pattern.compile("(\\d{1,18}) (-?\\d{1,18}) ([^\n]+)\n(.+)", Pattern.DOTALL);

    static ClaimedFile of(Claim claim, String path, String pattern, FileStore.Entry found) {
        return new ClaimedFile(
                claim, path, pattern, found.size(), found.modified().toEpochMilli());
    }

    static Optional<ClaimedFile> in(Delivery message, Drop drop) {
        Map<String, String> properties = message.properties();
        return parse(properties.getOrDefault(Delivery.LOAD_KEY, ""), properties.getOrDefault(PROPERTY, ""), drop);
    }

    /** Reads the id and text of a message or a note. */
    static Optional<ClaimedFile> parse(String id, String text, Drop drop) {
        Matcher parts = SPELLING.matcher(text);
        if (!parts.matches() || List.of(parts.group(3).split("/", -1)).contains("..")) {
            return Optional.empty();
        }
        return Claim.named(id, drop.queue())
                .map(claim -> new ClaimedFile(
                        claim,
                        parts.group(3),
                        parts.group(4),
                        Long.parseLong(parts.group(1)),
                        Long.parseLong(parts.group(2))));
    }

    /** The note comes second, so that a claim with a note is known to have a message. */
    void post(TriggerHost host) {
        String text = size + " " + modified + " " + path + "\n" + pattern;
        host.post(claim.toString(), Map.of(PROPERTY, text));
        host.note(claim.toString(), text);
    }

    String in(String place) {
        return claim.file(place, path);
    }

    /** The time counts too, since some senders set a file's size first and fill it afterwards. */
    boolean differsFrom(FileStore.Entry now) {
        return !equals(of(claim, path, pattern, now));
    }

    String changed() {
        return RowErrors.quote(path) + " was still being written when it was claimed, at " + size + " bytes";
    }
}

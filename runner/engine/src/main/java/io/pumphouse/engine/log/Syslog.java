package io.pumphouse.engine.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.log.LogEntry;
import io.pumphouse.api.log.LogProvider;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Shorthand;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Sends RFC 5424 messages. */
public final class Syslog implements LogProvider<Syslog.Settings> {
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final int LAST_FACILITY = 23;
    private static final int LONGEST_DATAGRAM_TEXT = 2_000;

    @Doc("Sends each event to a syslog server, in the form of RFC 5424.")
    @Example("""
            logs:
              - syslog: { host: localhost, protocol: tcp }
                events: [taskFailed]
            """)
    public record Settings(
            @Doc("The server.") @Shorthand String host,
            @Doc("Its port.") @Default("514") int port,

            @Doc("How to reach it. Over UDP, a message is cut at 2,000 characters.") @Default("udp")
            Protocol protocol,

            @Doc("The facility's number: 1 is user, and 16 to 23 are local0 to local7.") @Default("1")
            int facility) {
        public Settings {
            if (facility > LAST_FACILITY) {
                throw new PumphouseException(
                        ErrorCode.BAD_SETTING, null, facility + " is not a facility; use 0 to " + LAST_FACILITY);
            }
        }
    }

    public enum Protocol {
        UDP,
        TCP
    }

    @Override
    public String name() {
        return "syslog";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Log prepare(Settings settings, Surroundings surroundings) {
        return entries -> {
            List<String> messages = entries.stream()
                    .map(entry -> message(entry, settings.facility()))
                    .toList();
            InetSocketAddress server = new InetSocketAddress(settings.host(), settings.port());
            if (settings.protocol() == Protocol.UDP) {
                sendDatagrams(messages, server);
            } else {
                sendStream(messages, server);
            }
        };
    }

    private static String message(LogEntry entry, int facility) {
        int severity = switch (entry.level()) {
            case ERROR -> 3;
            case WARN -> 4;
            case INFO -> 6;
        };
        return "<" + (facility * 8 + severity) + ">1 " + entry.time().truncatedTo(ChronoUnit.MILLIS) + " - pumphouse "
                + ProcessHandle.current().pid() + " " + entry.event() + " - " + TextLog.words(entry);
    }

    private static void sendDatagrams(List<String> messages, InetSocketAddress server) throws IOException {
        try (DatagramSocket socket = new DatagramSocket()) {
            for (String message : messages) {
                byte[] bytes = message.substring(0, Math.min(message.length(), LONGEST_DATAGRAM_TEXT))
                        .getBytes(UTF_8);
                socket.send(new DatagramPacket(bytes, bytes.length, server));
            }
        }
    }

    private static void sendStream(List<String> messages, InetSocketAddress server) throws IOException {
        try (Socket socket = new Socket()) {
            socket.connect(server, TIMEOUT_MILLIS);
            OutputStream out = new BufferedOutputStream(socket.getOutputStream());
            for (String message : messages) {
                out.write((message.getBytes(UTF_8).length + " " + message).getBytes(UTF_8));
            }
            out.flush();
        }
    }
}

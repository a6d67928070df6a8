package io.pumphouse.routes.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;

/**
 * Enough of SMTP for what GreenMail lacks: STARTTLS, a certificate of the test's own, and refusals. A recipient whose
 * name is a reply code gets that reply, and {@code silent} gets none.
 */
final class TlsMailServer implements AutoCloseable {
    final List<String> inClear = new CopyOnWriteArrayList<>();
    final List<String> secured = new CopyOnWriteArrayList<>();
    final CompletableFuture<Void> silent = new CompletableFuture<>();
    private final ServerSocket listener = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"));
    private final SSLContext tls;

    TlsMailServer(SSLContext tls, boolean startsWithTls) throws IOException {
        this.tls = tls;
        new Thread(() -> {
                    while (!listener.isClosed()) {
                        try (Socket socket = listener.accept()) {
                            Socket start = startsWithTls ? secure(socket) : socket;
                            say(start, "220 ready");
                            converse(start);
                        } catch (IOException e) {
                            // The client hung up, or the test is over.
                        }
                    }
                })
                .start();
    }

    int port() {
        return listener.getLocalPort();
    }

    private Socket secure(Socket socket) throws IOException {
        return tls.getSocketFactory().createSocket(socket, null, true);
    }

    private void converse(Socket socket) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        boolean inData = false;
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            (socket instanceof SSLSocket ? secured : inClear).add(line);
            if (inData && !line.equals(".")) {
                continue;
            }
            inData = line.equals("DATA");
            if (line.equals("STARTTLS")) {
                say(socket, "220 go on");
                converse(secure(socket));
                return;
            } else if (line.startsWith("EHLO")) {
                say(
                        socket,
                        "250-hello\r\n" + (socket instanceof SSLSocket ? "" : "250-STARTTLS\r\n") + "250 AUTH PLAIN");
            } else if (line.startsWith("AUTH")) {
                String login = new String(Base64.getDecoder().decode(line.substring("AUTH PLAIN ".length())), UTF_8);
                say(socket, login.endsWith("loader\0a+b") ? "235 welcome" : "535 no");
            } else if (line.startsWith("RCPT TO:<silent@")) {
                silent.complete(null);
            } else {
                say(
                        socket,
                        line.matches("RCPT TO:<\\d{3}@.*")
                                ? line.substring(9, 12) + " not here"
                                : inData ? "354 go on" : "250 ok");
            }
        }
    }

    private static void say(Socket socket, String line) throws IOException {
        socket.getOutputStream().write((line + "\r\n").getBytes(UTF_8));
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}

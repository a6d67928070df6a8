package io.pumphouse.app.crash;

import io.pumphouse.testkit.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** A TCP proxy on loopback that can cut its connections, turn new ones away, or lose an answer. */
final class Relay implements AutoCloseable {
    private final ServerSocket entrance = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean losing = new AtomicBoolean();
    private final String host;
    private final int port;
    private volatile boolean refusing;

    Relay(String host, int port) throws IOException {
        this.host = host;
        this.port = port;
        inBackground(this::accept);
    }

    static Relay toBroker(int port) throws IOException {
        return new Relay("127.0.0.1", port);
    }

    static Relay to(TestDatabase database) throws IOException {
        URI server = URI.create(database.url().substring("jdbc:".length()));
        return new Relay(server.getHost(), server.getPort());
    }

    String address() {
        return "127.0.0.1:" + entrance.getLocalPort();
    }

    String urlOf(TestDatabase database) {
        return database.url().replace(host + ":" + port, address());
    }

    void refuse(boolean refuse) {
        refusing = refuse;
    }

    void cut() {
        sockets.forEach(this::drop);
    }

    /** The next request reaches the server, and its connection breaks in place of the answer. */
    void loseNextAnswer() {
        losing.set(true);
    }

    boolean isStillToLose() {
        return losing.get();
    }

    private void accept() {
        while (!entrance.isClosed()) {
            try {
                connect(entrance.accept());
            } catch (IOException closed) {
                // The relay has closed, or the server is down.
            }
        }
    }

    private void connect(Socket client) throws IOException {
        sockets.add(client);
        if (refusing) {
            drop(client);
            return;
        }
        Socket server = new Socket(host, port);
        sockets.add(server);
        inBackground(() -> carry(client, server, () -> false));
        inBackground(() -> carry(server, client, () -> losing.getAndSet(false)));
    }

    private void carry(Socket from, Socket to, BooleanSupplier lose) {
        byte[] bytes = new byte[1 << 16];
        try {
            to.setTcpNoDelay(true);
            for (int count = from.getInputStream().read(bytes);
                    count > 0 && !lose.getAsBoolean();
                    count = from.getInputStream().read(bytes)) {
                to.getOutputStream().write(bytes, 0, count);
            }
        } catch (IOException broken) {
            // One end has gone, so the other goes too.
        }
        drop(from);
        drop(to);
    }

    private void drop(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "relay");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        cut();
    }
}

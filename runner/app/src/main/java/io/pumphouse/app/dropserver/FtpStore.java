package io.pumphouse.app.dropserver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.apache.ftpserver.command.Command;
import org.apache.ftpserver.ftplet.DataConnection;
import org.apache.ftpserver.ftplet.DefaultFtpReply;
import org.apache.ftpserver.ftplet.FtpRequest;
import org.apache.ftpserver.impl.FtpIoSession;
import org.apache.ftpserver.impl.FtpServerContext;
import org.apache.ftpserver.impl.ServerDataConnectionFactory;
import org.apache.mina.core.buffer.IoBuffer;
import org.apache.mina.core.filterchain.IoFilterAdapter;
import org.apache.mina.core.session.IoSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** STOR. A file is whole if its data ended with TLS close_notify, and its client then neither aborts nor hangs up. */
final class FtpStore implements Command {
    private static final Logger LOG = LoggerFactory.getLogger(FtpStore.class);

    /** Some clients abort by closing the data connection properly, and only then say so. */
    private static final int ABORT_WAIT_MILLIS = 250;

    @Override
    public void execute(FtpIoSession session, FtpServerContext context, FtpRequest request) {
        DefaultFtpReply reply;
        try {
            store(session, request);
            reply = new DefaultFtpReply(226, "The file is delivered");
        } catch (IOException e) {
            LOG.warn("an upload by {} was not accepted: {}", session.getUser().getName(), e.toString());
            reply = e instanceof SocketException || e instanceof SocketTimeoutException || e instanceof SSLException
                    ? new DefaultFtpReply(
                            426,
                            "The upload was aborted, or did not end with TLS close_notify, and was discarded; send it again")
                    : new DefaultFtpReply(550, Refusal.explain(e));
        } finally {
            session.resetState();
            session.getDataConnection().closeDataConnection();
        }
        session.write(reply);
    }

    private static void store(FtpIoSession session, FtpRequest request) throws IOException {
        FtpView view = (FtpView) session.getFileSystemView();
        AbortWatch watch = new AbortWatch();
        // Commands queue up behind this one from the thread pool on, so the watch must sit ahead of it.
        session.getFilterChain().addBefore("threadPool", "abortWatch", watch);
        try (Upload upload = view.home().beginUpload(view.resolve(requireNonNullElse(request.getArgument(), "")))) {
            session.write(new DefaultFtpReply(150, "Send the file"));
            receive(session, upload, watch.aborted);
            view.home().publish(upload);
        } finally {
            if (session.getFilterChain().contains(watch)) {
                session.getFilterChain().remove(watch);
            }
        }
    }

    private static void receive(FtpIoSession session, Upload upload, CompletableFuture<Boolean> aborted)
            throws IOException {
        // Fetched here, since the getter takes a lock that this thread holds until the command ends.
        ServerDataConnectionFactory connections = session.getDataConnection();
        DataConnection data;
        try {
            data = connections.openConnection();
        } catch (Exception e) {
            throw new Refusal(
                    "There is no data connection; use passive mode, and check that the passive ports are open");
        }
        CompletableFuture<Void> hangingUp = aborted.thenAcceptAsync(isAborted -> {
            if (isAborted) {
                connections.closeDataConnection();
            }
        });
        try {
            data.transferFromClient(session.getFtpletSession(), upload.asStream());
            if (aborted.completeOnTimeout(false, ABORT_WAIT_MILLIS, TimeUnit.MILLISECONDS)
                    .join()) {
                throw new SocketException("the client aborted");
            }
        } finally {
            aborted.complete(false);
            hangingUp.join();
        }
    }

    private static final class AbortWatch extends IoFilterAdapter {
        private static final String ABORT = "ABOR";

        private final CompletableFuture<Boolean> aborted = new CompletableFuture<>();
        private String recent = "";

        @Override
        public void messageReceived(NextFilter next, IoSession session, Object message) {
            // The command may come in pieces, and after Telnet's interrupt bytes.
            String text = recent + ISO_8859_1.decode(((IoBuffer) message).buf().duplicate());
            if (text.toUpperCase(Locale.ROOT).lines().anyMatch(line -> line.endsWith(ABORT) && !line.contains(" "))) {
                aborted.complete(true);
            }
            recent = text.substring(Math.max(0, text.length() - ABORT.length()));
            next.messageReceived(session, message);
        }

        @Override
        public void sessionClosed(NextFilter next, IoSession session) {
            aborted.complete(true);
            next.sessionClosed(session);
        }
    }
}

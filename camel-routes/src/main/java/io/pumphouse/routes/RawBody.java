package io.pumphouse.routes;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.client.ClientMessage;

/**
 * A message's undecoded body, which can be read again and again. The broker streams a large one only once, yet the
 * inbox, a later attempt and the failed copy may each need it.
 */
sealed interface RawBody extends Closeable {
    static RawBody fetch(ClientMessage message) throws IOException, ActiveMQException {
        if (!message.isLargeMessage()) {
            byte[] bytes = new byte[message.getBodySize()];
            message.getBodyBuffer().readBytes(bytes);
            return new InMemory(bytes);
        }
        // On Unix such a file loses its name at once, so even a killed worker leaves nothing behind.
        FileChannel file = FileChannel.open(
                Files.createTempFile("pumphouse-message", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        try {
            // The client inflates a compressed body a byte at a time.
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(file)) {
                @Override
                public void close() throws IOException {
                    flush();
                }
            };
            message.saveToOutputStream(out);
            out.flush();
            return new OnDisk(file);
        } catch (ActiveMQException | IOException | RuntimeException failure) {
            file.close();
            throw failure;
        }
    }

    long size() throws IOException;

    /** The body from its start. Only the stream opened last may be read. */
    InputStream open() throws IOException;

    final class InMemory implements RawBody {
        private final byte[] bytes;

        private InMemory(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public long size() {
            return bytes.length;
        }

        @Override
        public InputStream open() {
            return new ByteArrayInputStream(bytes);
        }

        @Override
        public void close() {}
    }

    record OnDisk(FileChannel file) implements RawBody {
        @Override
        public long size() throws IOException {
            return file.size();
        }

        @Override
        public InputStream open() throws IOException {
            return new FilterInputStream(Channels.newInputStream(file.position(0))) {
                @Override
                public void close() {}
            };
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}

package io.pumphouse.app.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pumphouse.routes.BrokerAddress;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.qpid.protonj2.client.Client;
import org.apache.qpid.protonj2.client.Connection;
import org.apache.qpid.protonj2.client.ConnectionOptions;
import org.apache.qpid.protonj2.client.exceptions.ClientException;

/** An upstream system that reaches a broker on loopback by each of the three protocols. */
record Upstream(int port, String password) {
    static final String HOST = "127.0.0.1";
    static final String USER = "upstream";
    static final String PASSWORD = "s3cret";

    enum Protocol {
        CORE,
        AMQP,
        STOMP
    }

    interface JmsMessageMaker {
        Message make(JMSContext context) throws JMSException;
    }

    Upstream(int port) {
        this(port, PASSWORD);
    }

    static EmbeddedBroker startBroker(Path folder, int port, String... queues) {
        return EmbeddedBroker.start(folder, HOST, port, USER, PASSWORD, List.of(queues));
    }

    static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        new Random(count).nextBytes(bytes);
        return bytes;
    }

    BrokerAddress address() {
        return new BrokerAddress("tcp://" + HOST + ":" + port, USER, password);
    }

    /** Sends a String or a byte[] with the protocol's defaults, so AMQP and STOMP do not ask for persistence. */
    void send(Protocol protocol, String queue, Object body, Map<String, String> properties) throws Exception {
        switch (protocol) {
            case CORE -> jms(queue, context -> jmsMessage(context, body, properties));
            case AMQP -> {
                org.apache.qpid.protonj2.client.Message<?> message = body instanceof byte[] bytes
                        ? org.apache.qpid.protonj2.client.Message.create(bytes)
                        : org.apache.qpid.protonj2.client.Message.create(body);
                for (Map.Entry<String, String> property : properties.entrySet()) {
                    message.property(property.getKey(), property.getValue());
                }
                amqp(queue, message.durable(false));
            }
            case STOMP -> {
                Map<String, String> headers = new HashMap<>(properties);
                if (body instanceof byte[] bytes) {
                    headers.put("content-length", String.valueOf(bytes.length));
                }
                stomp(queue, headers, body instanceof byte[] bytes ? bytes : ((String) body).getBytes(UTF_8));
            }
        }
    }

    private static Message jmsMessage(JMSContext context, Object body, Map<String, String> properties)
            throws JMSException {
        Message message = body instanceof String text ? context.createTextMessage(text) : context.createBytesMessage();
        if (message instanceof jakarta.jms.BytesMessage bytes) {
            bytes.writeBytes((byte[]) body);
        }
        for (Map.Entry<String, String> property : properties.entrySet()) {
            message.setStringProperty(property.getKey(), property.getValue());
        }
        return message;
    }

    void texts(String queue, String... bodies) throws JMSException {
        for (String body : bodies) {
            jms(queue, context -> context.createTextMessage(body));
        }
    }

    Message jms(String queue, JmsMessageMaker maker) throws JMSException {
        return inContext(context -> {
            Message message = maker.make(context);
            context.createProducer().send(context.createQueue(queue), message);
            return message;
        });
    }

    /** Takes the next message, with its body already fetched. */
    Message take(String queue) throws JMSException {
        return inContext(context -> {
            try (JMSConsumer consumer = context.createConsumer(context.createQueue(queue))) {
                Message message = requireNonNull(consumer.receive(30_000), "nothing came to " + queue);
                ((org.apache.activemq.artemis.jms.client.ActiveMQMessage) message).checkBuffer();
                return message;
            }
        });
    }

    private Message inContext(JmsMessageMaker work) throws JMSException {
        try (ActiveMQConnectionFactory factory =
                        new ActiveMQConnectionFactory(address().url() + "?consumerWindowSize=0");
                JMSContext context = factory.createContext(USER, password)) {
            return work.make(context);
        }
    }

    void amqp(String queue, org.apache.qpid.protonj2.client.Message<?> message) throws ClientException {
        try (Client client = Client.create();
                Connection connection = connect(client)) {
            connection.openSender(queue).send(message).awaitAccepted(30, TimeUnit.SECONDS);
        }
    }

    Connection connect(Client client) throws ClientException {
        return client.connect(HOST, port, new ConnectionOptions().user(USER).password(password));
    }

    void stomp(String queue, Map<String, String> headers, byte[] body) throws IOException {
        try (Socket socket = stompSocket()) {
            stompSend(socket, queue, headers, body);
            expect(socket, "RECEIPT");
        }
    }

    Socket stompSocket() throws IOException {
        Socket socket = new Socket(HOST, port);
        socket.setSoTimeout(30_000);
        write(
                socket,
                "CONNECT\naccept-version:1.2\nhost:" + HOST + "\nlogin:" + USER + "\npasscode:" + password + "\n\n\0");
        expect(socket, "CONNECTED");
        return socket;
    }

    static void stompSend(Socket socket, String queue, Map<String, String> headers, byte[] body) throws IOException {
        StringBuilder frame = new StringBuilder("SEND\nreceipt:1\ndestination:" + queue + "\n");
        headers.forEach((name, value) -> frame.append(name + ":" + value + "\n"));
        write(socket, frame + "\n");
        socket.getOutputStream().write(body);
        write(socket, "\0");
    }

    static void write(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
    }

    static String readFrame(Socket socket) throws IOException {
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        InputStream in = socket.getInputStream();
        for (int next = in.read(); next > 0; next = in.read()) {
            frame.write(next);
        }
        return frame.toString(UTF_8).strip();
    }

    static void expect(Socket socket, String command) throws IOException {
        String frame = readFrame(socket);
        if (!frame.startsWith(command)) {
            socket.close();
            throw new IOException("expected " + command + " but got " + frame);
        }
    }
}

package io.pumphouse.app.broker;

import static io.pumphouse.app.broker.RecordingInbox.DONE;
import static io.pumphouse.app.broker.RecordingInbox.FAILED;
import static io.pumphouse.app.broker.RecordingInbox.WAIT_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pumphouse.api.delivery.Delivery;
import io.pumphouse.api.delivery.Verdict;
import io.pumphouse.routes.BrokerAddress;
import io.pumphouse.routes.QueueRoutes;
import jakarta.jms.Message;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A broker with Artemis's defaults, no security, and a queue that someone else made. */
class ExternalBrokerTest {
    private ActiveMQServer server;
    private Upstream upstream;
    private QueueRoutes routes;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        Configuration settings = new ConfigurationImpl()
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .addAcceptorConfiguration("tcp", "tcp://127.0.0.1:0")
                .addQueueConfiguration(QueueConfiguration.of("loads").setRoutingType(RoutingType.ANYCAST));
        settings.setBrokerInstance(folder.toFile());
        server = ActiveMQServers.newActiveMQServer(settings, false);
        server.start();
        upstream = new Upstream(server.getRemotingService().getAcceptor("tcp").getActualPort());
        routes = new QueueRoutes(new BrokerAddress(upstream.address().url(), null, null));
    }

    @AfterEach
    void stop() throws Exception {
        routes.close();
        server.stop();
    }

    @Test
    void aWaitingMessageOutlastsMoreStopsThanTheBrokerAllowsAttempts() throws Exception {
        upstream.texts("loads", "1", "2");
        RecordingInbox inbox = new RecordingInbox(WAIT_LONG);
        for (int stop = 0; stop < 12; stop++) {
            routes.listen("loads", 1, inbox);
            Delivery delivery = inbox.next();
            assertThat(delivery.body()).isEqualTo(new Delivery.JsonBody("1"));
            assertThat(delivery.count()).isOne();
            assertThat(delivery.identity()).startsWith(server.getNodeID() + ":");
            routes.stopListening("loads");
        }
        assertThat(server.locateQueue("loads").isExclusive()).isTrue();
    }

    @Test
    void aLostConnectionCountsAsAnAttempt() throws Exception {
        RecordingInbox inbox = new RecordingInbox(new Verdict.Wait(Duration.ofMillis(100)));
        routes.listen("loads", 1, inbox);
        upstream.texts("loads", "1");
        String identity = inbox.next().identity();
        server.getActiveMQServerControl().closeConsumerConnectionsForAddress("loads");

        await().until(() -> inbox.next().count() == 2);
        assertThat(inbox.next().identity()).isEqualTo(identity);
    }

    @Test
    void theFailedCopyNeverExpiresAndItsQueueIsMadeAgainIfDeleted() throws Exception {
        routes.listen("loads", 1, new RecordingInbox(FAILED));
        server.getActiveMQServerControl().destroyQueue("loads.failed", true, true);
        upstream.stomp("loads", Map.of("expires", String.valueOf(Long.MAX_VALUE)), "{}".getBytes(UTF_8));

        await().until(() -> server.locateQueue("loads").getMessagesAcknowledged() == 1);
        assertThat(upstream.take("loads.failed").getJMSExpiration()).isZero();
    }

    @Test
    void aReplyThatTheBrokerRefusesDoesNotBlockTheQueue() throws Exception {
        server.getAddressSettingsRepository()
                .addMatch(
                        "full",
                        new AddressSettings()
                                .setMaxSizeBytes(1)
                                .setAddressFullMessagePolicy(AddressFullMessagePolicy.FAIL));
        upstream.texts("full", "fills it");
        routes.listen("loads", 1, new RecordingInbox(DONE));
        upstream.jms("loads", context -> {
            Message message = context.createTextMessage("{}");
            message.setJMSReplyTo(context.createQueue("full"));
            return message;
        });

        await().until(() -> server.locateQueue("loads").getMessagesAcknowledged() == 1);
        assertThat(server.locateQueue("full").getMessageCount()).isOne();
    }
}

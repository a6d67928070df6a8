package io.pumphouse.app.broker;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMAcceptorFactory;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyAcceptorFactory;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;

/** How the embedded broker differs from Artemis's defaults. */
final class BrokerSettings {
    static final String NETWORK_ACCEPTOR = "network";

    private static final int MEGABYTE = 1 << 20;
    private static final SimpleString UNDELIVERED = SimpleString.of("pumphouse.undelivered");

    private BrokerSettings() {}

    static Configuration of(Path folder, String host, int port, int inVmId, Collection<String> queues) {
        Configuration settings = new ConfigurationImpl()
                .setJournalType(JournalType.NIO)
                .setJournalDatasync(true)
                // The default holds each commit back for 3.3 ms.
                .setJournalBufferTimeout_NIO(100_000)
                // A first start fills the files with zeros.
                .setJournalFileSize(2 * MEGABYTE)
                .setJournalPoolFiles(10)
                // Otherwise a message that kills the process always looks new.
                .setPersistDeliveryCountBeforeDelivery(true)
                .setGlobalMaxSize(32L * MEGABYTE)
                .setMaxDiskUsage(-1)
                .setMinDiskFree(128L * MEGABYTE)
                // The default is published, and lets anyone in.
                .setClusterPassword(UUID.randomUUID().toString())
                .setJMXManagementEnabled(false)
                .setPopulateValidatedUser(true)
                // It takes a laptop's sleep for a hang.
                .setCriticalAnalyzer(false)
                .addAddressSetting("#", keepEverything())
                .addAcceptorConfiguration(acceptor(
                        NETWORK_ACCEPTOR,
                        NettyAcceptorFactory.class,
                        // Many STOMP clients put /queue/ before a name, which would otherwise make a queue that nobody
                        // reads.
                        Map.of("host", host, "port", port, "protocols", "CORE,AMQP,STOMP", "anycastPrefix", "/queue/")))
                .addAcceptorConfiguration(acceptor("in-vm", InVMAcceptorFactory.class, Map.of("serverId", inVmId)));
        settings.setBrokerInstance(folder.toFile());
        settings.registerBrokerPlugin(new Intake());
        for (String queue : queues) {
            // Exclusive suits a trigger's default concurrency of 1; a route with more changes it.
            settings.addQueueConfiguration(QueueConfiguration.of(queue)
                    .setRoutingType(RoutingType.ANYCAST)
                    .setExclusive(true));
        }
        return settings;
    }

    private static TransportConfiguration acceptor(String name, Class<?> factory, Map<String, Object> options) {
        return new TransportConfiguration(factory.getName(), new HashMap<>(options), name);
    }

    private static AddressSettings keepEverything() {
        return new AddressSettings()
                .setDefaultAddressRoutingType(RoutingType.ANYCAST)
                .setDefaultQueueRoutingType(RoutingType.ANYCAST)
                .setMaxDeliveryAttempts(-1)
                .setNoExpiry(true)
                // Corrections are ordered by it, whatever their senders' clocks say.
                .setEnableIngressTimestamp(true)
                // Nothing should reach it, but the broker warns about each queue that has no such address.
                .setDeadLetterAddress(UNDELIVERED)
                .setExpiryAddress(UNDELIVERED)
                .setAutoCreateDeadLetterResources(true)
                .setAutoCreateExpiryResources(true)
                .setAutoDeleteQueues(false)
                .setAutoDeleteAddresses(false)
                .setAddressFullMessagePolicy(AddressFullMessagePolicy.PAGE)
                .setPageSizeBytes(2 * MEGABYTE)
                .setMaxReadPageBytes(4 * MEGABYTE);
    }
}

package io.pumphouse.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrokerAddressTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "tcp://broker:61616",
                "tcp://broker:61616?sslEnabled=true&trustStorePassword=secret",
                "tcp://etl:secret@broker:61616"
            })
    void showsNoSecret(String url) {
        assertThat(new BrokerAddress(url, "etl", "secret")).hasToString("tcp://broker:61616");
    }

    @Test
    void refusesAMalformedUrlWithoutQuotingItsOptions() {
        assertThatThrownBy(() -> new QueueSender(new BrokerAddress("http://broker?password=secret", null, null)))
                .hasMessage("'http://broker' is not a broker URL; write it as tcp://host:61616")
                .hasNoCause();
    }
}

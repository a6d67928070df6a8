package io.pumphouse.routes.mail;

import io.pumphouse.api.connection.Called;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.routes.server.Server;

@Called("a mail server")
record MailServer(String name, Server server) implements NamedConnection {}

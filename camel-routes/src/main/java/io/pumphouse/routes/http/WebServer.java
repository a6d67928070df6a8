package io.pumphouse.routes.http;

import io.pumphouse.api.connection.Called;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.routes.server.Server;

@Called("an HTTP server")
record WebServer(String name, Server server) implements NamedConnection {}

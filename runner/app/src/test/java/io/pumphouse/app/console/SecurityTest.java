package io.pumphouse.app.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Project;
import io.pumphouse.engine.access.Role;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecurityTest {
    private final ServedConsole console = ServedConsole.shared();

    private static String cookieOf(Login login) {
        String cookie = login.sessionCookie();
        assertThat(cookie).contains("HttpOnly", "SameSite=Strict", "Max-Age=43200");
        return cookie.split(";")[0];
    }

    private HttpRequest.Builder session(String method, String cookie) {
        return Login.request(console.url("/api/session"), method, "").header("Cookie", cookie);
    }

    @Test
    void anotherSiteCanNeitherUseNorBeginASession() {
        Login viewer = console.login(Role.VIEWER);
        String cookie = cookieOf(viewer);

        Login.send(session("DELETE", cookie)).assertRefused(403, "another site");
        Login.send(session("GET", cookie).header("Sec-Fetch-Site", "same-site")).assertRefused(403, "another site");
        Login.send(session("DELETE", cookie).header("X-Pumphouse", "x").header("Origin", "http://other.example"))
                .assertRefused(403, "another site");
        Login.send(viewer.logIn().header("Origin", "null")).assertRefused(403, "another site");

        assertThat(Login.send(session("DELETE", cookie)
                                .header("X-Pumphouse", "x")
                                .header("Origin", console.url("")))
                        .status())
                .isEqualTo(204);
        Login.send(session("GET", cookie)).assertRefused(401, "log in");
    }

    @Test
    void aStrangeHostNameGetsNothingWithoutAToken() throws IOException {
        Login viewer = console.login(Role.VIEWER);
        for (String path : new String[] {"/", "/metrics", "/api/session"}) {
            assertThat(getAs("other.example", path, "Cookie: " + cookieOf(viewer)))
                    .startsWith("HTTP/1.1 403")
                    .contains("http.names");
        }
        assertThat(getAs("other.example", "/metrics", "Authorization: Bearer x"))
                .startsWith("HTTP/1.1 403");
        assertThat(getAs("other.example", "/api/session", "Authorization: Bearer " + viewer.token()))
                .startsWith("HTTP/1.1 200");
        assertThat(getAs("LOCALHOST", "/", "Accept: text/html"))
                .startsWith("HTTP/1.1 200")
                .contains("default-src 'none'; script-src 'self';")
                .doesNotContain("unsafe-");
    }

    private String getAs(String host, String path, String header) throws IOException {
        try (Socket socket = new Socket("127.0.0.1", URI.create(console.url("")).getPort())) {
            socket.getOutputStream()
                    .write("GET %s HTTP/1.1\r\nHost: %s\r\n%s\r\nConnection: close\r\n\r\n"
                            .formatted(path, host, header)
                            .getBytes(ISO_8859_1));
            return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        }
    }

    @Test
    void aChangedPasswordEndsSessionsAndNoSecretIsStored() throws IOException {
        Login viewer = console.login(Role.VIEWER);
        String cookie = cookieOf(viewer);
        String chosen = "é correct horse";

        viewer.call("PUT", "/api/session/password", Map.of("current", viewer.password(), "password", "short"))
                .assertRefused(400, "12 to 200");
        assertThat(viewer.call("PUT", "/api/session/password", Map.of("current", viewer.password(), "password", chosen))
                        .status())
                .isEqualTo(204);

        Login.send(session("GET", cookie)).assertRefused(401, "log in");
        assertThat(Login.send(new Login(console, viewer.name().toUpperCase(), chosen, "").logIn())
                        .status())
                .isEqualTo(200);
        Path data = console.project().folder().resolve("data");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(data.resolve("admin-password"))))
                .isEqualTo("rw-------");
        // Another process reads them, since closing a file here would release SQLite's locks on it.
        try (Stream<Path> files = Files.list(data)) {
            Stream<String> catalog = files.map(Path::toString).filter(name -> name.contains("catalog.db"));
            Process cat =
                    new ProcessBuilder(Stream.concat(Stream.of("cat"), catalog).toList()).start();
            cat.getOutputStream().close();
            String stored = new String(cat.getInputStream().readAllBytes(), ISO_8859_1);
            assertThat(stored.contains("pbkdf2-sha256$600000$")).isTrue();
            assertThat(Stream.of("correct horse", viewer.password(), viewer.token(), cookie.split("=")[1]))
                    .noneMatch(stored::contains);
        }
    }

    @Test
    void onANetworkSpeaksTlsAndGuardsItsMetrics(@TempDir Path folder) throws Exception {
        Project project = new Project(folder);
        project.write(
                "pumphouse.yaml", "broker: { port: 0 }\nhttp: { port: 0, tls: true, names: [pumphouse.example] }");
        Files.createDirectory(folder.resolve("packages"));
        try (ServedConsole secure = new ServedConsole(project);
                InputStream pem = Files.newInputStream(folder.resolve("data/http/certificate.pem"))) {
            KeyStore trusted = KeyStore.getInstance("PKCS12");
            trusted.load(null, null);
            trusted.setCertificateEntry(
                    "own", CertificateFactory.getInstance("X.509").generateCertificate(pem));
            TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
            trust.init(trusted);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            Map<String, String> admin = Map.of(
                    "name",
                    "admin",
                    "password",
                    Files.readString(folder.resolve("data/admin-password")).strip());

            HttpClient client = HttpClient.newBuilder().sslContext(context).build();
            HttpResponse<String> answer = client.send(
                    Login.request(secure.url("/login").replace("http:", "https:"), "POST", admin)
                            .header("X-Pumphouse", "test")
                            .build(),
                    HttpResponse.BodyHandlers.ofString());

            assertThat(answer.headers().firstValue("Set-Cookie").orElseThrow()).endsWith("; Secure");
            assertThat(trusted.getCertificate("own").toString()).contains("pumphouse.example");

            Map<String, Integer> metricsFor = Map.of(
                    "none",
                    401,
                    secure.login(Role.SENDER, "orders").token(),
                    403,
                    secure.login(Role.VIEWER, "orders").token(),
                    403,
                    secure.login(Role.VIEWER).token(),
                    200);
            for (Map.Entry<String, Integer> expected : metricsFor.entrySet()) {
                for (String path : List.of("/metrics", "/metrics/")) {
                    HttpRequest scrape = Login.request(secure.url(path).replace("http:", "https:"), "GET", "")
                            .header("Authorization", "Bearer " + expected.getKey())
                            .build();
                    assertThat(client.send(scrape, HttpResponse.BodyHandlers.discarding())
                                    .statusCode())
                            .isEqualTo(expected.getValue());
                }
            }
        }
    }
}

package io.pumphouse.routes.server;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Java's own check of a certificate, which remembers what it was shown so that a refusal can say. */
public final class CertificateCheck implements X509TrustManager {
    private final Server server;
    private final X509TrustManager trust;
    private String shown = "";
    private boolean trusted;

    private CertificateCheck(Server server) throws IOException, GeneralSecurityException {
        this.server = server;
        String file = server.settings().certificate();
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(file == null ? null : certificatesIn(server.base().resolve(file)));
        trust = (X509TrustManager) factory.getTrustManagers()[0];
    }

    public static CertificateCheck of(Server server) {
        try {
            return new CertificateCheck(server);
        } catch (IOException | GeneralSecurityException e) {
            throw server.failure(
                    ErrorCode.BAD_SETTING,
                    "no certificate can be read from '" + server.settings().certificate()
                            + "'; make 'certificate' name a PEM file");
        }
    }

    /** Its user must still ask for the host's name to be checked. */
    public SSLContext newContext() {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {this}, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static KeyStore certificatesIn(Path file) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        try (InputStream in = Files.newInputStream(file)) {
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                store.setCertificateEntry("trusted" + store.size(), certificate);
            }
        }
        if (store.size() == 0) {
            throw new CertificateException("the file is empty");
        }
        return store;
    }

    /** Throws the reason, if the certificate is why connecting failed. */
    public void explain(Throwable failure) {
        if (failure instanceof CertificateException || failure instanceof SSLPeerUnverifiedException) {
            throw server.failure(
                    ErrorCode.LOGIN_REFUSED,
                    "the certificate of " + server.address() + " (" + shown + ") "
                            + (trusted
                                    ? "is not for '" + server.host() + "'; put a name that it lists in the URL"
                                    : "is not trusted, or has expired; if it is the right one, save it as a PEM file and name that in 'certificate'"));
        }
        if (failure.getCause() != null) {
            explain(failure.getCause());
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String exchange) throws CertificateException {
        shown = chain[0].getSubjectX500Principal() + ", SHA-256 "
                + HexFormat.ofDelimiter(":")
                        .withUpperCase()
                        .formatHex(Sha256.newDigest().digest(chain[0].getEncoded()));
        trust.checkServerTrusted(chain, exchange);
        trusted = true;
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String exchange) throws CertificateException {
        trust.checkClientTrusted(chain, exchange);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return trust.getAcceptedIssuers();
    }
}

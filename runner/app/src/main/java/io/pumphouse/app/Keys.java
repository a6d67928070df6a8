package io.pumphouse.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.engine.config.DropServerSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.jspecify.annotations.Nullable;

/** The SSH host key and the TLS certificate, each generated once and kept for the owner alone. */
public final class Keys {
    /** Key stores insist on a password. What protects this one is its file's permissions. */
    private static final String STORE_PASSWORD = "pumphouse";

    private final Path folder;

    public Keys(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
    }

    public Path certificateFile() {
        return folder.resolve("certificate.pem");
    }

    public KeyPair hostKey() throws IOException, GeneralSecurityException {
        Path file = folder.resolve("ssh-host-key");
        if (!Files.exists(file)) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            KeyPair generated = KeyUtils.generateKeyPair(KeyPairProvider.ECDSA_SHA2_NISTP256, 256);
            OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(generated, "", null, text);
            keepSecret(file, text.toByteArray());
        }
        return readPrivateKey(file);
    }

    /** With none given, signs its own for the hosts. Also writes {@link #certificateFile()}. */
    public SSLContext tls(DropServerSettings.@Nullable Certificate given, Stream<String> hosts, Path base)
            throws IOException, GeneralSecurityException {
        DropServerSettings.Certificate certificate = given;
        if (certificate == null) {
            certificate = new DropServerSettings.Certificate(
                    selfSigned(hosts).toAbsolutePath().toString(), null, STORE_PASSWORD);
        }
        char[] password = requireNonNullElse(certificate.password(), "").toCharArray();
        KeyStore store = read(certificate, base, password);
        writeCertificate(store, certificate);
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, password);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }

    private static KeyStore read(DropServerSettings.Certificate certificate, Path base, char[] password) {
        try (InputStream in = Files.newInputStream(base.resolve(certificate.file()))) {
            KeyStore store = KeyStore.getInstance("PKCS12");
            if (certificate.key() == null) {
                store.load(in, password);
                return store;
            }
            Certificate[] chain = CertificateFactory.getInstance("X.509")
                    .generateCertificates(in)
                    .toArray(Certificate[]::new);
            KeyPair pair = readPrivateKey(base.resolve(certificate.key()));
            if (chain.length == 0 || !KeyUtils.compareKeys(pair.getPublic(), chain[0].getPublicKey())) {
                throw unusable(certificate, "the key is not that of its first certificate");
            }
            store.load(null, null);
            store.setKeyEntry("server", pair.getPrivate(), password, chain);
            return store;
        } catch (NoSuchFileException e) {
            throw unusable(certificate, "there is no file " + e.getFile());
        } catch (IOException | GeneralSecurityException e) {
            throw unusable(certificate, String.valueOf(e.getMessage()));
        }
    }

    private void writeCertificate(KeyStore store, DropServerSettings.Certificate source)
            throws IOException, GeneralSecurityException {
        for (String alias : Collections.list(store.aliases())) {
            if (store.isKeyEntry(alias)) {
                StringBuilder pem = new StringBuilder();
                for (Certificate certificate : store.getCertificateChain(alias)) {
                    pem.append("-----BEGIN CERTIFICATE-----\n")
                            .append(Base64.getMimeEncoder(64, new byte[] {'\n'})
                                    .encodeToString(certificate.getEncoded()))
                            .append("\n-----END CERTIFICATE-----\n");
                }
                Files.writeString(certificateFile(), pem);
                return;
            }
        }
        throw unusable(source, "it holds no private key");
    }

    /** The JDK has no API that makes a certificate, but every JDK and JRE has keytool. */
    private Path selfSigned(Stream<String> hosts) throws IOException {
        Path file = folder.resolve("certificate.p12");
        if (Files.exists(file)) {
            return file;
        }
        String names = Stream.concat(Stream.of("localhost", "127.0.0.1", "::1"), hosts)
                .filter(name -> !name.equals("0.0.0.0") && !name.equals("::"))
                .distinct()
                .map(name -> (name.matches("[0-9.]+|.*:.*") ? "ip:" : "dns:") + name)
                .collect(Collectors.joining(","));
        Path scratch = Files.createTempDirectory(folder, "keytool");
        Path generated = scratch.resolve("new.p12");
        try {
            List<String> command = new ArrayList<>();
            command.add(
                    Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
            command.addAll(
                    List.of("-genkeypair -keyalg EC -groupname secp256r1 -validity 3650 -startdate -1d".split(" ")));
            command.addAll(List.of("-dname", "CN=Pumphouse", "-ext", "san=" + names));
            command.addAll(List.of("-keystore", generated.toString(), "-storepass", STORE_PASSWORD));
            Process keytool =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            keytool.getOutputStream().close();
            String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
            if (keytool.onExit().join().exitValue() != 0) {
                throw new PumphouseException(
                        ErrorCode.BAD_SETTING,
                        null,
                        "no certificate could be made for " + names + " (" + output.strip()
                                + "); check these names, or give a 'certificate'");
            }
            keepSecret(file, Files.readAllBytes(generated));
            return file;
        } finally {
            Files.deleteIfExists(generated);
            Files.delete(scratch);
        }
    }

    private void keepSecret(Path file, byte[] content) throws IOException {
        Path draft = Files.createTempFile(
                folder,
                "key",
                ".tmp",
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        Files.write(draft, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    private static KeyPair readPrivateKey(Path file) throws IOException, GeneralSecurityException {
        try (InputStream in = Files.newInputStream(file)) {
            Iterable<KeyPair> pairs =
                    SecurityUtils.loadKeyPairIdentities(null, NamedResource.ofName(file.toString()), in, null);
            if (pairs == null || !pairs.iterator().hasNext()) {
                throw new IOException(file + " holds no private key");
            }
            return pairs.iterator().next();
        }
    }

    private static PumphouseException unusable(DropServerSettings.Certificate certificate, String reason) {
        return new PumphouseException(
                ErrorCode.BAD_SETTING,
                null,
                "the certificate " + certificate.file() + " cannot be used (" + reason
                        + "); give a PKCS12 'file' with its 'password', or a PEM 'file' with its unencrypted 'key'");
    }
}

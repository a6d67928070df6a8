package io.pumphouse.routes.mail;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.routes.server.CertificateCheck;
import io.pumphouse.routes.server.Server;
import io.pumphouse.routes.task.Endpoints;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.util.Properties;
import javax.net.ssl.SSLContext;
import org.apache.camel.component.mail.MailComponent;
import org.apache.camel.component.mail.MailConfiguration;
import org.apache.camel.component.mail.MailEndpoint;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;

/** Hands one mail to a server, and puts a failure into plain words. */
final class Posting {
    private static final int FIRST_LASTING_REFUSAL = 500;

    private final Server server;
    private final StepContext context;
    private final CertificateCheck certificate;

    Posting(Server server, StepContext context) {
        this.server = server;
        this.context = context;
        this.certificate = CertificateCheck.of(server);
    }

    @SuppressWarnings("try")
    void send(Letter letter) throws Exception {
        if (MailFolder.is(server)) {
            MailFolder.keep(letter);
            return;
        }
        SSLContext tls = certificate.newContext();
        MailSockets sockets = new MailSockets(startsWithTls() ? tls : null);
        Properties properties = properties(sockets, tls);
        MimeMessage message = letter.compose(Session.getInstance(properties));

        MailConfiguration configuration = new MailConfiguration(Endpoints.camel());
        configuration.configureProtocol("smtp");
        // Camel would pass over a session that was given to it, and send without TLS.
        configuration.setJavaMailProperties(properties);
        configuration.setHost(server.host());
        configuration.setPort(server.port());
        if (server.settings().user() != null) {
            configuration.setUsername(server.settings().user());
            configuration.setPassword(requireNonNullElse(server.settings().password(), ""));
        }
        MailEndpoint endpoint = new MailEndpoint("smtp:task", new MailComponent(Endpoints.camel()), configuration);
        try (StepContext.Registration stop = context.onStop(sockets::abort)) {
            Endpoints.call(endpoint, exchange -> exchange.getIn().setBody(message));
        } catch (MessagingException e) {
            throw explain(e);
        }
    }

    private boolean startsWithTls() {
        return server.scheme().equals("smtps");
    }

    private Properties properties(MailSockets sockets, SSLContext tls) {
        Properties properties = new Properties();
        boolean logsIn = server.settings().user() != null;
        properties.put("mail.smtp.auth", logsIn);
        properties.put("mail.smtp.starttls.enable", !startsWithTls());
        properties.put("mail.smtp.starttls.required", !startsWithTls() && logsIn);
        properties.put("mail.smtp.ssl.checkserveridentity", true);
        properties.put("mail.smtp.ssl.socketFactory", tls.getSocketFactory());
        properties.put("mail.smtp.socketFactory", sockets);
        // Otherwise a failed TLS connection is tried again in clear.
        properties.put("mail.smtp.socketFactory.fallback", false);
        // Once the server has taken the mail, nothing that follows may fail the step.
        properties.put("mail.smtp.quitwait", false);
        properties.put("mail.smtp.connectiontimeout", server.timeoutMillis());
        properties.put("mail.smtp.timeout", server.timeoutMillis());
        properties.put("mail.smtp.writetimeout", server.timeoutMillis());
        return properties;
    }

    private PumphouseException explain(MessagingException failure) {
        certificate.explain(failure);
        String reason = Letter.oneLine(server.reason(failure));
        if (reason.startsWith("STARTTLS is required")) {
            return server.failure(
                    ErrorCode.LOGIN_REFUSED,
                    server.address() + " does not offer TLS, and a login is never sent in clear;"
                            + " use its port for TLS, or remove 'user' and 'password'");
        }
        if (failure instanceof AuthenticationFailedException && !reason.startsWith("4")) {
            return server.loginRefused(reason);
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SMTPAddressFailedException refused
                    && refused.getReturnCode() >= FIRST_LASTING_REFUSAL) {
                return refusal("the recipient " + refused.getAddress().getAddress(), cause);
            }
            if (cause instanceof SMTPSendFailedException refused && refused.getReturnCode() >= FIRST_LASTING_REFUSAL) {
                return refusal("the mail", cause);
            }
        }
        return server.failure(
                ErrorCode.UNAVAILABLE,
                server.address() + " did not take the mail (" + reason
                        + "); check the server, the port and the network");
    }

    private PumphouseException refusal(String what, Throwable answer) {
        return server.failure(
                ErrorCode.REQUEST_REFUSED,
                server.address() + " refused " + what + " ("
                        + Letter.oneLine(server.withoutSecrets(String.valueOf(answer.getMessage())))
                        + "), so nobody got it; mend what the server names");
    }
}

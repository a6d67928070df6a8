package io.pumphouse.routes.mail;

import io.pumphouse.api.component.OutsidePlan;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Task;
import io.pumphouse.api.settings.Choices;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.TextTemplate;
import io.pumphouse.routes.server.Server;
import io.pumphouse.routes.task.FileSetting;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class MailTask implements Task<MailTask.Settings> {
    public enum Priority {
        HIGH,
        NORMAL,
        LOW
    }

    @Doc(
            "Sends a mail, as text, HTML or both, with attachments. Values in the subject, the addresses and the HTML stay text.")
    @Example("""
            steps:
              - name: load
                flow:
                  - read: { connection: inbox, file: orders.csv }
                  - write: { connection: warehouse, table: orders }
              - name: tell
                mail:
                  connection: smtp
                  from: loads@example.com
                  to: [finance@example.com, "Sales desk <sales@example.com>"]
                  subject: "Loaded ${load.rowsWritten} orders"
                  html: "<p>The warehouse has <b>${load.rowsWritten}</b> new orders.</p>"
                  attach: ["${load.report}", { connection: inbox, file: orders.csv }]
            """)
    public record Settings(
            @Doc("The mail server.") Name connection,

            @Doc("The sender. Left out, it is the connection's 'from'.") @Nullable
            TextTemplate from,

            @Doc("The recipients. One that is null is left out.")
            List<TextTemplate> to,

            @Doc("Those who get a copy.") List<TextTemplate> cc,

            @Doc("Those who get a copy that the others do not see.")
            List<TextTemplate> bcc,

            @Doc("Where answers go.") List<TextTemplate> replyTo,

            @Doc("The subject. Line breaks in it become spaces.")
            TextTemplate subject,

            @Doc("The body as plain text.") @Nullable TextTemplate text,

            @Doc("The body as HTML. The markup is kept, and values are escaped.") @Nullable
            TextTemplate html,

            @Doc("The files to attach. One whose path is null is left out.")
            List<FileSetting> attach,

            @Doc("How mail programs mark it.") @Default("normal")
            Priority priority) {
        public Settings {
            Choices.check(to.size() + cc.size() + bcc.size() > 0, "the mail has no recipient; add 'to'");
        }
    }

    @Override
    public String name() {
        return "mail";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Plan prepare(Settings settings, Scope scope) {
        Server server =
                scope.connection(settings.connection(), MailServer.class).server();
        Choices.check(
                Choices.given(settings.from(), server.settings().from()) > 0,
                "the mail has no sender; add 'from' here, or to the connection '" + server.name() + "'");
        Stream.of(settings.to(), settings.cc(), settings.bcc(), settings.replyTo())
                .flatMap(List::stream)
                .forEach(Addresses::check);
        var attachments = settings.attach().stream()
                .map(file -> file.optionalSource(scope))
                .toList();
        Function<StepContext, Letter> letter = context -> new Letter(
                settings,
                server,
                attachments.stream()
                        .flatMap(file -> file.apply(context.variables()).stream())
                        .toList(),
                context);
        return new OutsidePlan(Map.of(), context -> letter.apply(context).describe(), context -> {
            new Posting(server, context).send(letter.apply(context));
            return Map.of();
        });
    }
}

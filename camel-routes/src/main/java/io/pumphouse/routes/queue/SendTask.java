package io.pumphouse.routes.queue;

import io.pumphouse.api.component.OutsideAct;
import io.pumphouse.api.component.OutsidePlan;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Task;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Choices;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.TextTemplate;
import io.pumphouse.routes.OutgoingMessage;
import io.pumphouse.routes.component.PumphouseEndpoint;
import io.pumphouse.routes.task.FileSetting;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

public final class SendTask implements Task<SendTask.Settings> {
    @Doc(
            "Sends text, a file or variables to a queue, for a trigger or a 'receive' step. Its output is the message's 'loadKey'.")
    @Example("""
            steps:
              - name: announce
                send:
                  queue: orders.ready
                  create: true
                  variables: { region: north, month: 2026-03 }
            """)
    public record Settings(
            @Doc("The queue.") TextTemplate queue,

            @Doc("The broker. Left out, it is the installation's own.") @Nullable
            Name connection,

            @Doc("Text to send.") @Nullable TextTemplate text,
            @Doc("A file to send.") @Nullable FileSetting file,

            @Doc("Named values, which set a triggered package's parameters. They may go with a file.")
            Map<String, TextTemplate> variables,

            @Doc("Properties, by which a receiver's 'selector' can choose. One that is null is left out.")
            Map<String, TextTemplate> properties,

            @Doc("The load key. Left out, it is derived from the run and the step.") @Nullable
            TextTemplate key,

            @Doc("Whether a missing queue is made. Otherwise the step fails.") @Default("false")
            boolean create) {
        public Settings {
            Choices.check(
                    text == null || (file == null && variables.isEmpty()),
                    "a message with 'text' has no room for 'file' or 'variables'; send values beside it as 'properties'");
            properties
                    .keySet()
                    .forEach(
                            name -> Choices.check(
                                    name.matches("[A-Za-z_]\\w*") && !OutgoingMessage.isReserved(name),
                                    "'" + name
                                            + "' cannot be a property; use letters, digits and _, and no name that is reserved"));
        }
    }

    @Override
    public String name() {
        return "send";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Plan prepare(Settings settings, Scope scope) {
        Broker broker = Broker.of(settings.connection(), scope);
        var file = settings.file() == null ? null : settings.file().source(scope);
        Function<StepContext, OutgoingMessage> compose = context -> {
            Variables variables = context.variables();
            String key = settings.key() == null ? context.key() : settings.key().render(variables);
            Map<String, @Nullable String> values = new LinkedHashMap<>();
            settings.variables()
                    .forEach((name, value) ->
                            values.put(name, value.find(variables).orElse(null)));
            Map<String, String> properties = new LinkedHashMap<>();
            settings.properties()
                    .forEach((name, value) -> value.find(variables).ifPresent(text -> properties.put(name, text)));
            properties.put(OutgoingMessage.SENT_ONCE, context.key());
            return new OutgoingMessage(
                    values,
                    file == null ? null : file.apply(variables),
                    settings.text() == null ? null : settings.text().render(variables),
                    key,
                    properties);
        };
        return new OutsidePlan(
                Map.of("loadKey", DataType.STRING),
                context -> describe(QueueNames.of(settings.queue(), context.variables()), compose.apply(context)),
                context -> {
                    OutgoingMessage message = compose.apply(context);
                    PumphouseEndpoint.post(
                            broker.outbox(),
                            QueueNames.of(settings.queue(), context.variables()),
                            settings.create(),
                            message);
                    return Map.of("loadKey", Value.of(message.loadKey()));
                });
    }

    private static OutsideAct describe(String queue, OutgoingMessage message) {
        Map<String, String> details = new LinkedHashMap<>();
        details.put("queue", queue);
        Optional.ofNullable(message.text()).ifPresent(text -> details.put("text", text));
        Optional.ofNullable(message.file()).ifPresent(file -> details.put("file", file.name()));
        message.parameters()
                .forEach((name, value) ->
                        Optional.ofNullable(value).ifPresent(text -> details.put("variables." + name, text)));
        message.properties().forEach((name, value) -> details.put("properties." + name, value));
        details.remove("properties." + OutgoingMessage.SENT_ONCE);
        return new OutsideAct(
                "message", details, OutsideAct.Reach.TELLS, Map.of("loadKey", Value.of(message.loadKey())));
    }
}

package io.pumphouse.routes.queue;

import io.pumphouse.api.component.OutsideAct;
import io.pumphouse.api.component.OutsidePlan;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.Task;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Choices;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.TextTemplate;
import io.pumphouse.routes.task.FileSetting;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

public final class ReceiveTask implements Task<ReceiveTask.Settings> {
    @Doc(
            "Waits for one message on a queue: text, a file or variables. Its outputs are 'received', 'text', 'fileName' and 'loadKey'.")
    @Example("""
            variables:
              region: { type: string }
            steps:
              - name: announce
                send: { queue: orders.counted, create: true, variables: { region: north } }
              - name: hear
                receive: { queue: orders.counted, variables: [region], timeout: 1m }
            """)
    public record Settings(
            @Doc("The queue. It is made if it is missing.") TextTemplate queue,

            @Doc("The broker. Left out, it is the installation's own.") @Nullable
            Name connection,

            @Doc("A JMS selector on the message's properties. Values in it are quoted.") @Nullable
            TextTemplate selector,

            @Doc("Takes only a message with this text.") @Nullable
            TextTemplate equalTo,

            @Doc("Takes only a message whose text holds this.") @Nullable
            TextTemplate contains,

            @Doc("Whether 'equalTo' and 'contains' ignore letter case.") @Default("false")
            boolean ignoreCase,

            @Doc("A variable that gets the text.") @Nullable Name into,

            @Doc("Takes only a file message, and saves it as this file.") @Nullable
            FileSetting file,

            @Doc("Takes only a file message, and saves it in this folder under its sender's name.") @Nullable
            FileSetting folder,

            @Doc("Whether a file of the same name is replaced. Left out, it is with 'file' and is not with 'folder'.")
            @Nullable
            Boolean overwrite,

            @Doc("The variables that the message sets. It must have a value for each.")
            List<Name> variables,

            @Doc("How long to wait. Left out, there is no limit.") @Nullable
            Duration timeout,

            @Doc("Whether the step succeeds, with 'received' false, when no message comes in time.") @Default("false")
            boolean allowEmpty,

            @Doc("Whether the message leaves the queue.") @Default("true")
            boolean remove) {
        public Settings {
            Choices.check(Choices.given(file, folder) < 2, "give 'file' or 'folder', not both");
            Choices.check(
                    Choices.given(file, folder) == 0 || Choices.given(equalTo, contains, into) == 0,
                    "a file message has no text; remove 'equalTo', 'contains' and 'into', and choose it with 'selector'");
            Choices.check(!allowEmpty || timeout != null, "'allowEmpty' needs a limit on the wait; add 'timeout'");
        }
    }

    @Override
    public String name() {
        return "receive";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Plan prepare(Settings settings, Scope scope) {
        Broker broker = Broker.of(settings.connection(), scope);
        FileSetting place = settings.file() != null ? settings.file() : settings.folder();
        var target = place == null ? null : place.target(scope);
        Map<String, DataType> types = new LinkedHashMap<>();
        settings.variables().forEach(variable -> types.put(variable.text(), scope.assignable(variable)));
        if (settings.into() != null) {
            types.put(settings.into().text(), scope.assignable(settings.into()));
        }
        return new OutsidePlan(
                Map.of(
                        "received",
                        DataType.BOOLEAN,
                        "text",
                        DataType.STRING,
                        "fileName",
                        DataType.STRING,
                        "loadKey",
                        DataType.STRING),
                context -> new OutsideAct(
                        "receive",
                        Map.of("queue", QueueNames.of(settings.queue(), context.variables())),
                        OutsideAct.Reach.UNKNOWN),
                context -> new Reception(
                                settings, types, target == null ? null : target.apply(context.variables()), context)
                        .run(broker.address()));
    }
}

package io.pumphouse.engine.gather;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.delivery.Trigger;
import io.pumphouse.api.delivery.TriggerScope;
import io.pumphouse.api.delivery.TriggerType;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.api.settings.Sql;
import io.pumphouse.engine.model.PackageScope;
import io.pumphouse.engine.model.PackageSettings;
import io.pumphouse.engine.model.Variable;
import io.pumphouse.engine.yaml.Key;
import io.pumphouse.expression.Expression;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the package when every expected sender has loaded for a period. */
public final class GatherTrigger implements TriggerType<GatherTrigger.Settings> {
    public record Settings(
            @Doc("The package that loads what one sender has sent, or several if senders send different things.")
            List<Name> loads,

            @Doc("The parameter or variable of that package which names the sender.")
            Name sender,

            @Doc(
                    "The parameter or variable of that package which holds the period. This package gets it as a parameter of the same name.")
            Name period,

            @Doc("Who must send.") Expect expect,

            @Doc("The earliest period that counts. Left out, all in the history do.") @Nullable
            Name since,

            @Doc("When those who have not sent are late, and what happens then.") @Nullable
            DeadlineSettings deadline) {}

    public record Expect(
            @Doc("The senders.") @Shorthand List<String> senders,
            @Doc("The database to ask for them.") @Nullable Name connection,

            @Doc("A query with a sender in the first column of each row. It may bind the period by its name.") @Nullable
            Sql query) {}

    public record DeadlineSettings(
            @Doc("When it falls, as a schedule's cron line. Further times for one period are reminders.")
            Name cron,

            @Doc("The time zone of the cron line.") @Default("UTC")
            Name zone,

            @Doc("The period that is due, from 'due', the deadline's local time.")
            Formula period,

            @Doc("The package to start if anyone is missing. It gets the period, and their names as 'missing'.")
            @Key("package")
            @Nullable
            Name packageName) {}

    @Override
    public String name() {
        return "gather";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Trigger prepare(Settings settings, TriggerScope anyScope) {
        PackageScope scope = (PackageScope) anyScope;
        if (settings.loads().isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.MISSING_SETTING, null, "'loads' is missing; name the package that loads");
        }
        for (Name name : settings.loads()) {
            if (name.text().equals(scope.packageName())) {
                throw bad(name, "a package cannot wait for itself; name the package that loads");
            }
            PackageSettings loader = scope.settingsOf(name);
            checkDeclared(loader, settings.sender());
            checkDeclared(loader, settings.period());
        }
        List<String> loaders =
                settings.loads().stream().map(Name::text).distinct().sorted().toList();
        DataType type = periodType(
                scope.settingsOf(new Name(scope.packageName(), settings.period().location())), settings.period());
        String queue = Trigger.ownQueue(name(), scope.packageName() + "." + String.join(".", loaders));
        if (!scope.isFirstToWant(queue)) {
            throw bad(
                    settings.loads().get(0),
                    "the package already gathers '" + String.join(", ", loaders) + "'; remove one of the two");
        }
        Periods periods = new Periods(settings.period().text(), type, settings.since());
        return new Gather(
                queue,
                scope.packageName(),
                loaders,
                Variable.listedName(settings.sender().text()),
                periods,
                Expected.of(settings.expect(), periods, scope),
                settings.deadline() == null ? null : deadline(settings.deadline(), settings.period(), periods, scope));
    }

    private static Deadline deadline(DeadlineSettings settings, Name period, Periods periods, PackageScope scope) {
        Name started = settings.packageName();
        if (started != null) {
            checkTakes(scope.settingsOf(started), List.of(period.text(), Deadline.MISSING), started);
        }
        Deadline deadline = new Deadline(
                settings.cron().text() + " " + settings.zone(),
                scope.timetables().dueTimes(settings.cron(), settings.zone()),
                ZoneId.of(settings.zone().text()),
                Expression.parse(settings.period()).compile(Map.of(Deadline.DUE, DataType.TIMESTAMP)),
                periods,
                started == null ? null : started.text());
        try {
            deadline.times().next(Instant.now()).ifPresent(deadline::periodAt);
        } catch (PumphouseException e) {
            throw e.orAt(settings.period().location());
        }
        return deadline;
    }

    private static DataType periodType(PackageSettings own, Name period) {
        checkTakes(own, List.of(period.text()), period);
        return own.parameters().entrySet().stream()
                .filter(parameter -> parameter.getKey().text().equals(period.text()))
                .map(parameter -> DataType.parse(parameter.getValue().type().text()))
                .findFirst()
                .orElseThrow();
    }

    private static void checkDeclared(PackageSettings loader, Name wanted) {
        List<String> known = Stream.concat(loader.parameters().keySet().stream(), loader.variables().keySet().stream())
                .map(name -> Variable.listedName(name.text()))
                .toList();
        if (!known.contains(Variable.listedName(wanted.text()))) {
            throw new PumphouseException(
                    ErrorCode.UNKNOWN_VARIABLE,
                    wanted.location(),
                    "the package '" + loader.name() + "' has no parameter or variable '" + wanted + "'; "
                            + Names.suggest(wanted.text(), known));
        }
    }

    private static void checkTakes(PackageSettings started, List<String> given, Name place) {
        for (String name : given) {
            if (started.parameters().keySet().stream().map(Name::text).noneMatch(name::equals)) {
                throw bad(
                        place,
                        "the gather gives '" + name + "' to the package '" + started.name()
                                + "'; declare it there under 'parameters'");
            }
        }
        started.parameters().forEach((name, parameter) -> {
            boolean isGiven = given.contains(name.text());
            if (!isGiven && parameter.defaultValue() == null) {
                throw bad(
                        place,
                        "the gather has no value for the parameter '" + name + "' of '" + started.name()
                                + "'; give it a default");
            }
            if (isGiven && parameter.format() != null) {
                throw bad(
                        place,
                        "the gather gives '" + name + "' in its standard spelling; remove its 'format' in '"
                                + started.name() + "'");
            }
        });
    }

    private static PumphouseException bad(Name place, String problem) {
        return new PumphouseException(ErrorCode.BAD_SETTING, place.location(), problem);
    }
}

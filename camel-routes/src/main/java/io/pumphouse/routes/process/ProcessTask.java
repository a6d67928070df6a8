package io.pumphouse.routes.process;

import io.pumphouse.api.component.OutsideAct;
import io.pumphouse.api.component.OutsidePlan;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.Task;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Choices;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.FileName;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.api.settings.TextTemplate;
import io.pumphouse.routes.task.FileSetting;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

public final class ProcessTask implements Task<ProcessTask.Settings> {
    @Doc("Runs a program, with no shell. Its outputs are 'exitCode', and 'stdout' and 'stderr' as text.")
    @Example("""
            steps:
              - name: search
                process:
                  run: [grep, -c, north]
                  inputFile: { connection: inbox, file: orders.csv }
                  accept: [0, 1]
              - name: tell
                process: [echo, "${search.stdout} orders from the north"]
            """)
    public record Settings(
            @Doc("The program, and then each of its arguments.") @Shorthand
            List<TextTemplate> run,

            @Doc("The folder that it runs in, from the package's folder.") @Default(".")
            FileName folder,

            @Doc("Environment variables to set. One that is null is left unset.")
            Map<String, TextTemplate> environment,

            @Doc("The worker's environment variables to pass on, besides PATH, HOME and those of the locale.")
            List<String> inherit,

            @Doc("Text for its standard input.") @Nullable TextTemplate input,
            @Doc("A file for its standard input.") @Nullable FileSetting inputFile,

            @Doc("A file that takes its standard output, and appears if the step succeeds.") @Nullable
            FileSetting outputFile,

            @Doc("The exit codes that mean success.") @Default("0")
            List<Integer> accept,

            @Doc("The encoding of 'input' and of what the program prints.") @Default("UTF-8")
            Charset encoding) {
        public Settings {
            Choices.check(
                    !run.isEmpty(), "there is nothing to run; give 'run' the program and its arguments as a list");
            Choices.check(!accept.isEmpty(), "'accept' is empty; list the exit codes that mean success");
            Choices.check(Choices.given(input, inputFile) < 2, "give 'input' or 'inputFile', not both");
            environment
                    .keySet()
                    .forEach(name -> Choices.check(
                            name.matches("[^=\\p{Cc}]+"),
                            "an environment variable's name cannot be empty or hold '='; write NAME: value"));
        }
    }

    @Override
    public String name() {
        return "process";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Plan prepare(Settings settings, Scope scope) {
        var input = settings.inputFile() == null ? null : settings.inputFile().source(scope);
        var output =
                settings.outputFile() == null ? null : settings.outputFile().target(scope);
        return new OutsidePlan(
                Map.of("exitCode", DataType.INT, "stdout", DataType.STRING, "stderr", DataType.STRING),
                context -> new OutsideAct(
                        "process",
                        Map.of(
                                "run",
                                settings.run().stream()
                                        .flatMap(word -> word.find(context.variables()).stream())
                                        .collect(Collectors.joining(" "))),
                        OutsideAct.Reach.ANYWHERE),
                context -> new Execution(
                                settings,
                                context,
                                input == null
                                        ? null
                                        : input.apply(context.variables()).path(),
                                output == null ? null : context.stage(output.apply(context.variables())))
                        .run());
    }
}

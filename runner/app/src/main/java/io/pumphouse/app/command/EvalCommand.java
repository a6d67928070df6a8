package io.pumphouse.app.command;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.Location;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.app.output.Terminal;
import io.pumphouse.engine.Json;
import io.pumphouse.expression.Expression;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "eval",
        description = "Evaluates an expression.",
        footer = {"  pumphouse eval 'ROUND(19.99 * 1.2, 2)'", "  pumphouse eval 'UPPER(@city)' --set city=Malmö"})
final class EvalCommand extends BaseCommand {
    @Parameters(paramLabel = "EXPR", description = "The expression.")
    private String text;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "A string variable.")
    private Map<String, String> values = new LinkedHashMap<>();

    @Override
    ExitCode execute(Terminal terminal) {
        Formula formula = new Formula(text, new Location.InText("expression", 1, 1));
        Value value = Expression.parse(formula).compile(typesOf(values)).evaluate(variables(values));
        terminal.result(
                new Json().put("value", value.text()).put("type", value.type()),
                requireNonNullElse(value.text(), "NULL"));
        return ExitCode.SUCCESS;
    }
}

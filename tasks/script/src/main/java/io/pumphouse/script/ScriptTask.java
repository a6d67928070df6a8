package io.pumphouse.script;

import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Task;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Flatten;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.api.settings.Holds;
import io.pumphouse.api.settings.Shorthand;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs JavaScript once. */
public final class ScriptTask implements Task<ScriptTask.Settings> {
    @Doc("Runs JavaScript that reads and sets variables. It has no access to Java, files or the network.")
    @Example("""
            variables:
              regions: { type: string, value: "north, south" }
              count: { type: int, value: 0 }
            steps:
              - name: split
                script:
                  sets: [count]
                  run: |
                    variables.count = variables.regions.split(",").length;
                    log.info(`${variables.count} regions`);
            """)
    public record Settings(
            @Doc("The JavaScript.") @Shorthand @Holds(Holds.Kind.SCRIPT) @Nullable
            Formula run,

            @Doc("What the script can reach.") @Flatten ScriptOptions options) {}

    @Override
    public String name() {
        return "script";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Plan prepare(Settings settings, Scope scope) {
        PreparedScript script = new PreparedScript(settings.run(), settings.options(), scope);
        return new Plan() {
            @Override
            public Map<String, Value> run(StepContext context) {
                script.runOnce(context);
                return Map.of();
            }

            @Override
            public List<Database> writes() {
                return script.writes();
            }

            @Override
            public void check() {
                script.check();
            }
        };
    }
}

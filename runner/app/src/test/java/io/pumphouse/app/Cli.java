package io.pumphouse.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The result of a command that was run in this process. */
public record Cli(int exit, String out, String err) {
    public static synchronized Cli run(Object... arguments) {
        PrintStream realOut = System.out;
        PrintStream realErr = System.err;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try {
            System.setOut(new PrintStream(out, true, UTF_8));
            System.setErr(new PrintStream(err, true, UTF_8));
            int exit =
                    Main.execute(Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
            return new Cli(exit, out.toString(UTF_8), err.toString(UTF_8));
        } finally {
            System.setOut(realOut);
            System.setErr(realErr);
        }
    }

    /** Fails unless standard output is exactly one JSON document. */
    public JsonNode json() {
        return JsonMapper.shared().readTree(out);
    }
}

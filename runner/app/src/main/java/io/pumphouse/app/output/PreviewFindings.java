package io.pumphouse.app.output;

import io.pumphouse.api.rows.Column;
import io.pumphouse.engine.Json;
import io.pumphouse.engine.PreviewReader;
import java.io.PrintWriter;
import java.util.regex.Pattern;

/** What a preview shows below a file's rows: its further outputs, and a {@code columns:} block to paste. */
record PreviewFindings(PreviewReader.Findings findings) {
    /** How far types are sought beyond the rows shown, so that a file of any size answers at once. */
    static final long MOST_CELLS = 1_000_000;

    private static final Pattern PLAIN_KEY = Pattern.compile("[\\p{L}_]([\\p{L}\\p{N}_ ]*[\\p{L}\\p{N}_])?");

    Json toJson() {
        Json outputs = new Json();
        findings.outputs()
                .forEach((name, output) -> outputs.put(
                        name,
                        new Json()
                                .put("columns", output.schema().names())
                                .put(
                                        "types",
                                        output.schema().columns().stream()
                                                .map(Column::type)
                                                .toList())
                                .put("rows", output.rows())));
        return new Json()
                .put("outputs", outputs)
                .put("suggestedColumns", Json.of(findings.types()))
                .put("suggestedFromAllRows", findings.isWhole());
    }

    void print(PrintWriter out) {
        findings.outputs().forEach((name, output) -> {
            out.println();
            out.println("Output '" + Printable.line(name) + "':");
            TableRows table = new TableRows(out, output.schema());
            output.rows().forEach(table::add);
            table.end(false, null);
        });
        if (!findings.types().isEmpty()) {
            out.println();
            out.println(
                    findings.isWhole()
                            ? "# Types that hold every value in the file"
                            : "# Types that hold the first " + Printable.count(findings.rows(), "row")
                                    + "; --all looks at the rest");
            out.println("columns:");
            findings.types().forEach((name, type) -> out.println("  " + Printable.line(key(name)) + ": " + type));
        }
    }

    /** A JSON string is a YAML string too. */
    private static String key(String name) {
        return PLAIN_KEY.matcher(name).matches() ? name : Json.write(name.replace("${", "$${"));
    }
}

package io.pumphouse.migrate.dts;

import static java.util.stream.Collectors.joining;

import io.pumphouse.migrate.draft.Naming;
import io.pumphouse.migrate.vb.Script;
import io.pumphouse.migrate.vb.Untranslatable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Joins a pump's script transformations into the text of one {@code script} node. */
final class PumpScript {
    private enum Phase {
        PRE_SOURCE(1, "preSource(out)", "PreSourceData", "PreSourceMain"),
        TRANSFORM(4, "transform(row, out)", "", "Main"),
        TRANSFORM_FAILURE(8, "transformFailure(row, out)", "TransformFailure", "TransFailureMain"),
        INSERT_SUCCESS(16, "insertSuccess()", "InsertSuccess", "InsertSuccessMain"),
        INSERT_FAILURE(32, "insertFailure()", "InsertFailure", "InsertFailureMain"),
        BATCH_COMPLETE(64, "batchComplete(out)", "BatchComplete", "BatchCompleteMain"),
        POST_SOURCE(2, "postSource(out)", "PostSourceData", "PostSourceMain"),
        PUMP_COMPLETE(128, "pumpComplete()", "PumpComplete", "PumpCompleteMain");

        final int bit;
        final String head;
        final String property;
        final String usualName;

        Phase(int bit, String head, String property, String usualName) {
            this.bit = bit;
            this.head = head;
            this.property = property + "FunctionEntry";
            this.usualName = usualName;
        }
    }

    private static final Pattern PLAIN_STATUS = Pattern.compile("return vb\\.DTS\\.(OK|SkipRow|SkipInsert);");
    private static final Pattern ROWS = Pattern.compile("\\b(source|target)[.\\[]");

    private final Map<Phase, List<String>> entries = new EnumMap<>(Phase.class);
    private final StringBuilder functions = new StringBuilder();
    private final Naming naming = Script.naming();
    private final Reach reach;

    PumpScript(Reach reach) {
        this.reach = reach;
    }

    static boolean onlyTransforms(Part transformation) {
        return phases(transformation) == Phase.TRANSFORM.bit;
    }

    private static int phases(Part transformation) {
        int phases = transformation.number("TransformPhases");
        return phases == 0 ? Phase.TRANSFORM.bit : phases;
    }

    boolean isEmpty() {
        return functions.isEmpty();
    }

    void add(Part transformation) {
        Part options = transformation.part("TransformServerProperties");
        Script script = Script.of(options.text("Language"), options.text("Text"), reach, naming);
        functions.append(script.code() + "\n");
        for (Phase phase : Phase.values()) {
            if ((phases(transformation) & phase.bit) != 0) {
                String entry = script.function(options.text(phase.property, phase.usualName));
                boolean afterInsert = phase == Phase.INSERT_SUCCESS || phase == Phase.INSERT_FAILURE;
                if (afterInsert
                        && body(entry).filter(body -> ROWS.matcher(body).find()).isPresent()) {
                    throw new Untranslatable("its " + entry + " reads the source row, which is gone by then; read the"
                            + " row that the destination got, in " + phase.head);
                }
                entries.computeIfAbsent(phase, none -> new ArrayList<>()).add(entry);
            }
        }
    }

    private Optional<String> body(String function) {
        Matcher found = Pattern.compile("(?ms)^function " + Pattern.quote(function) + "\\(\\) \\{\n(.*?)^}$")
                .matcher(functions);
        return found.find() ? Optional.of(found.group(1)) : Optional.empty();
    }

    /**
     * @param copies statements that start each row's transform
     * @param choice the column that takes the name of a data-driven query's statement
     */
    String code(String copies, @Nullable String choice) {
        if (!copies.isEmpty()) {
            entries.putIfAbsent(Phase.TRANSFORM, List.of());
        }
        return Optional.of(copies)
                        .filter(any -> choice == null)
                        .flatMap(this::direct)
                        .orElseGet(() -> {
                            StringBuilder out = new StringBuilder("let source, target;\n\n" + functions);
                            entries.forEach((phase, names) -> out.append("function " + phase.head + " {\n"
                                    + adapter(phase, names, copies, choice).indent(2) + "}\n\n"));
                            return out.toString();
                        })
                        .strip()
                + "\n";
    }

    /** The usual script, whose Main alone sees rows and returns plain statuses, is itself the transform. */
    private Optional<String> direct(String copies) {
        List<String> names = entries.getOrDefault(Phase.TRANSFORM, List.of());
        if (entries.size() != 1 || names.size() != 1) {
            return Optional.empty();
        }
        return body(names.get(0)).flatMap(body -> {
            String whole = "function " + names.get(0) + "() {\n" + body;
            String rest = functions.toString().replace(whole, "");
            String plain = PLAIN_STATUS.matcher(body).replaceAll("");
            if (ROWS.matcher(rest).find() || plain.contains("return") || (rest + plain).contains(names.get(0) + "(")) {
                return Optional.empty();
            }
            String translated = body.replaceFirst("(?m)^  return vb\\.DTS\\.OK;\n\\z", "")
                    .replace("return vb.DTS.OK;", "return WRITE;")
                    .replace("return vb.DTS.SkipRow;", "return SKIP;")
                    .replace("return vb.DTS.SkipInsert;", "return HOLD;");
            String transform = "function transform(source, target) {\n" + copies.indent(2) + translated;
            return Optional.of(functions.toString().replace(whole, transform));
        });
    }

    private static String adapter(Phase phase, List<String> names, String copies, @Nullable String choice) {
        String rows = (phase.head.contains("row") ? "source = row;\n" : "")
                + (phase.head.contains("out") ? "target = out;\n" : "")
                + (phase == Phase.TRANSFORM ? copies : "");
        if (names.isEmpty()) {
            return rows;
        }
        String status =
                names.size() == 1 ? names.get(0) + "()" : names.stream().collect(joining(", ", "vb.inTurn(", ")"));
        if ((phase.bit & 15) == 0) {
            return rows + "vb.status(" + status + " & vb.DTS.AbortPump);\n";
        }
        boolean hasRow = phase.head.contains("row");
        if (choice != null) {
            rows += "const status = " + status + ";\n" + (hasRow ? "" : "if (status & ~vb.DTS.OK) ") + "target."
                    + choice + " = vb.query(status);\n";
            status = "status";
        }
        return rows + "return vb.status(" + status + (hasRow ? "" : ", 0") + ");\n";
    }
}

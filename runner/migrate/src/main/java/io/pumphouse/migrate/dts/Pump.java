package io.pumphouse.migrate.dts;

import io.pumphouse.api.Names;
import io.pumphouse.migrate.draft.Mapping;
import io.pumphouse.migrate.draft.Naming;
import io.pumphouse.migrate.dts.Columns.Column;
import io.pumphouse.migrate.vb.Formulas;
import io.pumphouse.migrate.vb.Script;
import io.pumphouse.migrate.vb.Subtype;
import io.pumphouse.migrate.vb.Untranslatable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A Transform Data or Data Driven Query task, as a flow. */
final class Pump {
    private static final String CHOICE = "chosen_query";
    private static final List<String> QUERIES = List.of("insert", "update", "delete", "user");

    private final Part task;
    private final Conversion conversion;
    private final boolean queries;
    private final Columns columns;
    private final Reach reach;
    private final PumpScript script;
    /** The expression of each destination column that needs no script. */
    private final Map<String, String> formulas = new LinkedHashMap<>();

    private final List<Mapping> flow = new ArrayList<>();

    Pump(Part task, Conversion conversion, boolean queries) {
        this.task = task;
        this.conversion = conversion;
        this.queries = queries;
        columns = Columns.of(task.all("Transformations"));
        reach = new Reach(task, conversion);
        script = new PumpScript(reach);
    }

    Mapping step() {
        Ends ends = new Ends(task, conversion);
        flow.add(Mapping.of("read", ends.read(columns)));
        List<Part> transformations = task.all("Transformations");
        if (transformations.isEmpty()) {
            throw new Untranslatable("it has no transformations; write its flow by hand");
        }
        boolean unlisted = transformations.size() == 1
                && kind(transformations.get(0)).equals("copy")
                && columns.destinations().isEmpty();
        if (!unlisted) {
            transformations.forEach(this::transformation);
            if (script.isEmpty() && formulas.isEmpty() && flow.size() > 1) {
                return Mapping.of("flow", flow).putUnless("maxErrors", task.number("MaximumErrorCount"), 0);
            } else if (script.isEmpty()) {
                deriveAndSelect();
            } else {
                deriveAndScript();
            }
        }
        flow.add(
                queries
                        ? Mapping.of("apply", apply())
                        : Mapping.of("write", ends.write(columns).put("mapping", unlisted ? "position" : null)));
        conversion.differs("A value that does not fit its column rejects the row, where DTS could cut it short.");
        int errors = task.number("MaximumErrorCount");
        if (errors > 0) {
            conversion.differs("It succeeds while its errors stay within the limit, and past it keeps no rows.");
        }
        return new Mapping().putUnless("maxErrors", errors, 0).put("flow", flow);
    }

    private static String kind(Part transformation) {
        return transformation.kind.toLowerCase(Locale.ROOT).replaceAll("^dts\\w*\\.datapumptransform|\\.\\d+$", "");
    }

    private void transformation(Part transformation) {
        String kind = kind(transformation);
        Part options = transformation.part("TransformServerProperties");
        List<Column> from = Columns.listed(transformation, "SourceColumns");
        List<Column> to = Columns.listed(transformation, "DestinationColumns");
        if (kind.matches("script(properties2?)?")) {
            reach.own = new Columns(from, to);
            Optional<Map<String, String>> plain = script.isEmpty()
                            && PumpScript.onlyTransforms(transformation)
                            && options.text("Language", "VBScript").equalsIgnoreCase("VBScript")
                    ? Formulas.of(options.text("Text"), options.text("FunctionEntry", "Main"), reach)
                    : Optional.empty();
            plain.ifPresentOrElse(formulas::putAll, () -> script.add(transformation));
            return;
        }
        if (kind.equals("readfile") && from.size() == 1 && to.size() == 1) {
            String into = freeName(to.get(0).name());
            flow.add(Mapping.of(
                    "readFile",
                    ColumnFiles.read(options, from.get(0), to.get(0), conversion)
                            .put("into", into)));
            formulas.put(to.get(0).name(), Formulas.column(into));
            return;
        }
        if (kind.equals("writefile") && script.isEmpty()) {
            flow.add(Mapping.of("writeFile", ColumnFiles.write(options, from, conversion)));
            return;
        }
        if (from.size() != to.size() || from.isEmpty()) {
            throw new Untranslatable("its " + kind + " transformation does not pair columns; write its nodes by hand");
        }
        for (int i = 0; i < to.size(); i++) {
            Column column = Columns.find(columns.destinations(), to.get(i).name());
            if (reach.written.contains(column)) {
                throw new Untranslatable(
                        "both a script and a later transformation set " + column.name() + "; keep one");
            }
            formulas.put(column.name(), ColumnTransforms.expression(kind, options, from.get(i), column));
        }
    }

    private Optional<Column> copied(String formula) {
        return columns.sources().stream()
                .filter(source -> Formulas.column(source.name()).equals(formula))
                .findFirst();
    }

    /** A derived column must not hide a source's column from the expressions after it. */
    private String freeName(String destination) {
        String name = destination;
        while (isSource(name)) {
            name += "_new";
        }
        return name;
    }

    private boolean isSource(String name) {
        return columns.sources().stream()
                .anyMatch(source -> Names.fold(source.name()).equals(Names.fold(name)));
    }

    private boolean othersRead(String destination) {
        return formulas.entrySet().stream()
                .anyMatch(other -> !other.getKey().equals(destination)
                        && Names.fold(other.getValue()).contains(Names.fold(destination)));
    }

    private void deriveAndSelect() {
        Mapping derive = new Mapping();
        Mapping rename = new Mapping();
        List<String> keep = new ArrayList<>();
        for (Column column : columns.destinations()) {
            String formula = formulas.get(column.name());
            if (formula == null) {
                continue;
            }
            String name = copied(formula)
                    .map(Column::name)
                    .filter(source -> !keep.contains(source))
                    .orElseGet(() -> {
                        boolean hides = othersRead(column.name()) || keep.contains(column.name());
                        String derived = hides ? freeName(column.name()) : column.name();
                        derive.putUnless(derived, formula, Formulas.column(derived));
                        return derived;
                    });
            keep.add(name);
            rename.putUnless(name, column.name(), name);
        }
        if (!derive.isEmpty()) {
            // Alone, a column of this name would be taken for the setting.
            flow.add(Mapping.of(
                    "derive", derive.entries().containsKey("columns") ? Mapping.of("columns", derive) : derive));
        }
        flow.add(Mapping.of(
                "select", rename.isEmpty() ? keep : Mapping.of("keep", keep).put("rename", rename)));
    }

    private void deriveAndScript() {
        Mapping derive = new Mapping();
        StringBuilder copies = new StringBuilder();
        formulas.forEach((destination, formula) -> {
            Column column = Columns.find(columns.destinations(), destination);
            reach.written.add(column);
            Optional<Column> source = copied(formula);
            String name = source.map(Column::name).orElseGet(() -> freeName(destination));
            derive.putUnless(name, formula, Formulas.column(name));
            Subtype given =
                    source.map(Column::subtype).orElse(column.subtype() == Subtype.TEXT ? Subtype.TEXT : Subtype.ANY);
            copies.append(Script.copy(name, given, destination, column.subtype()));
        });
        if (!derive.isEmpty()) {
            flow.add(Mapping.of("derive", derive));
        }
        Mapping declared = new Mapping();
        for (Column column : columns.destinations()) {
            if (queries || reach.written.contains(column) || writesText()) {
                boolean rounds = column.type().startsWith("decimal(");
                declared.put(
                        column.name(),
                        rounds ? Mapping.of("type", column.type()).put("round", true) : column.type());
            }
        }
        declared.put(CHOICE, queries ? "string" : null);
        String code = script.code(copies.toString(), queries ? CHOICE : null);
        flow.add(Mapping.of(
                "script",
                Mapping.of("passThrough", false).put("columns", declared).putAll(reach.settings(code))));
    }

    private boolean writesText() {
        return Connections.isText(conversion.connections.of(task, "DestinationConnectionID"));
    }

    private Mapping apply() {
        Mapping statements = new Mapping();
        for (String query : QUERIES) {
            if (!task.text(query + "Query").isBlank()) {
                List<String> names = task.all(query + "QueryColumns").stream()
                        .map(column -> Naming.identifier(column.name()))
                        .toList();
                statements.put(query, Sql.named(task.text(query + "Query"), names));
            }
        }
        if (!task.text("ExceptionFileName").isBlank()) {
            conversion.differs("Its rejected rows go to the run's report, and not to an exception file.");
        }
        return Mapping.of("connection", conversion.connections.database(task, "DestinationConnectionID"))
                .put("choose", script.isEmpty() ? Formulas.text("insert") : CHOICE)
                .put("statements", statements)
                .put("noMatch", "ignore");
    }
}

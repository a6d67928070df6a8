package io.pumphouse.migrate.ssis;

import io.pumphouse.migrate.draft.Mapping;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One component of a data flow while it is converted: its inputs, its settings and the outputs that it has given. */
final class Part {
    /** A column to take, with the lineage id and the name that it is to have. */
    record Pick(String from, String lineage, String name) {}

    private static final Pattern NUMBER_OF_COLUMN = Pattern.compile("(\\(DT_(?:U?I|R)\\d\\)\\s*)(#\\d+|#\\{.*?]})");

    final Pipeline flow;
    final Scope scope;
    final Xml xml;
    private final Map<Xml, Rows> given = new LinkedHashMap<>();

    Part(Pipeline flow, Scope scope, Xml xml) {
        this.flow = flow;
        this.scope = scope;
        this.xml = xml;
    }

    static String lineage(String reference) {
        return reference.strip().replaceFirst("(?s)^#\\{(.*)}$", "$1").replaceFirst("^#", "");
    }

    List<Xml> inputs() {
        return xml.all("input").stream()
                .filter(input -> flow.rowsInto(input).isPresent())
                .toList();
    }

    Rows rows(Xml input) {
        return flow.rowsInto(input).orElseThrow(() -> new Unconvertible("nothing leads into it"));
    }

    Rows input() {
        return rows(xml.child("input"));
    }

    List<Xml> inputColumns() {
        return xml.child("input").all("inputColumn");
    }

    List<Xml> outputs() {
        return xml.all("output").stream()
                .filter(output -> !output.is("isErrorOut"))
                .toList();
    }

    List<Xml> outputColumns() {
        return outputs().get(0).all("outputColumn");
    }

    /** The error output, if a path leads from it. */
    Optional<Xml> errorOutput() {
        return xml.all("output").stream()
                .filter(output -> output.is("isErrorOut") && flow.isRead(output))
                .findFirst();
    }

    /** The name, in the table or the file, of one of its columns. */
    String externalName(Xml holder, Xml column) {
        return holder.all("externalMetadataColumn").stream()
                .filter(external -> external.id().equals(column.get("externalMetadataColumnId")))
                .map(Xml::name)
                .findFirst()
                .orElse(column.name());
    }

    Xml manager() {
        Xml connection = xml.child("connection");
        return scope.pack.managers.get(connection.get("connectionManagerRefId", connection.get("connectionManagerID")));
    }

    String database() {
        return scope.pack.managers.database(manager(), scope);
    }

    Text setting(String property) {
        return scope.setting("[" + xml.name() + "].[" + property + "]", xml.get(property));
    }

    String expression(Xml holder, Rows rows) {
        // Only DT_DATE casts to a number, and here such a column is a plain timestamp.
        String expression = NUMBER_OF_COLUMN
                .matcher(holder.get("Expression", holder.get("FriendlyExpression")))
                .replaceAll(found -> Matcher.quoteReplacement(found.group(1)
                        + (flow.column(found.group(2)).get("dataType").equals("date") ? "(DT_DATE)" : "")
                        + found.group(2)));
        return Expressions.convertInFlow(expression, scope, rows::name);
    }

    /** The node that does the component's work, and takes its name. */
    Rows node(List<Rows> from, String kind, Object settings, Map<String, String> columns) {
        Mapping work = new Mapping().putEvenIfEmpty(kind, settings);
        String note = xml.get("description");
        // The designer's own descriptions are the component's name, or a long advertisement.
        if (!note.equals(xml.name())
                && !xml.get("contactInfo").startsWith(note)
                && !Pipeline.isStockDescription(note)) {
            work.comment(note);
        }
        return flow.nodes.add(xml.name(), true, from, work, columns);
    }

    /** A node that prepares for that one, or tidies up after it. */
    Rows helper(Rows from, String kind, Mapping settings, Map<String, String> columns) {
        return settings.isEmpty()
                ? from.with(columns)
                : flow.nodes.add(xml.name() + " " + kind, false, List.of(from), Mapping.of(kind, settings), columns);
    }

    /** Just these columns, in this order. */
    Rows project(Rows rows, List<Pick> picks) {
        Mapping copies = new Mapping();
        Mapping renames = new Mapping();
        List<String> keep = new ArrayList<>();
        List<String> taken = new ArrayList<>(rows.columns().values());
        Map<String, String> columns = new LinkedHashMap<>();
        for (Pick pick : picks) {
            String from = pick.from();
            if (keep.contains(from)) {
                from = Rows.free(pick.name(), taken);
                taken.add(from);
                copies.put(from, Expressions.column(pick.from()));
            }
            String name = Rows.free(pick.name(), columns.values());
            keep.add(from);
            renames.putUnless(from, name, from);
            columns.put(pick.lineage(), name);
        }
        Mapping select = new Mapping().putUnless("keep", keep, taken).put("rename", renames);
        return helper(helper(rows, "derive", copies, rows.columns()), "select", select, columns);
    }

    /** Gives columns other names, and keeps them all. */
    Rows rename(Rows rows, UnaryOperator<String> newName) {
        return project(
                rows,
                rows.columns().entrySet().stream()
                        .map(column -> new Pick(column.getValue(), column.getKey(), newName.apply(column.getValue())))
                        .toList());
    }

    /** Moves columns out of the way of those that a node is about to add. */
    Rows avoiding(Rows rows, Collection<String> coming) {
        List<String> taken =
                Stream.concat(coming.stream(), rows.columns().values().stream()).toList();
        return rename(rows, name -> Rows.free(name, coming).equals(name) ? name : Rows.free(name, taken));
    }

    static Pick pick(String from, Xml outputColumn) {
        return new Pick(from, outputColumn.get("lineageId"), outputColumn.name());
    }

    void give(Xml output, Rows rows) {
        given.put(output, rows);
    }

    void give(Rows rows) {
        give(outputs().get(0), rows);
    }

    Map<Xml, Rows> given() {
        return given;
    }

    /** Leads the rows that a node rejects to the error output. */
    void giveErrors(Rows of, Map<String, String> received) {
        errorOutput()
                .ifPresent(output -> giveAsErrors(output, new Rows(of.node(), "errors", received), "error_message"));
    }

    /** @param line an expression for the whole of a flat file's bad line */
    void giveAsErrors(Xml output, Rows rows, String line) {
        Map<String, String> columns = new LinkedHashMap<>(rows.columns());
        if (rows.output().equals("errors")) {
            Stream.of("error_code", "error_column", "error_message", "error_source", "error_row")
                    .forEach(name -> columns.putIfAbsent(name, name));
        }
        Mapping added = new Mapping();
        for (Xml column : output.all("outputColumn")) {
            String lineage = column.get("lineageId");
            if (flow.isUsed(lineage) && !columns.containsKey(lineage)) {
                String name = Rows.free("SSIS " + column.name(), columns.values());
                columns.put(lineage, name);
                added.put(
                        name,
                        Types.isText(column) ? line : column.get("specialFlags").equals("1") ? "-1" : "0");
                if (!Types.isText(column)) {
                    differs(
                            "ErrorCode is always -1 and ErrorColumn 0. A rejected row has the reason in error_code, error_column and error_message.");
                }
            }
        }
        give(output, helper(rows, "derive", added, columns));
    }

    void differs(String how) {
        scope.pack.draft.differs(path(), how);
    }

    String path() {
        return scope.path + "/" + xml.name();
    }
}

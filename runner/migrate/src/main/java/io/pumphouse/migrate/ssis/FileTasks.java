package io.pumphouse.migrate.ssis;

import io.pumphouse.migrate.draft.Mapping;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The File System, FTP and Bulk Insert tasks. */
final class FileTasks {
    private FileTasks() {}

    private static Text path(Xml data, String pathKey, String variableKey, Scope scope) {
        Managers managers = scope.pack.managers;
        return data.is(variableKey)
                ? Text.ofVariable(data.get(pathKey), scope)
                : managers.path(managers.get(data.get(pathKey)), scope);
    }

    private static Managers.Place place(Text path, String suffix, Scope scope) {
        return scope.pack.managers.place(scope.xml.name(), path.plus(Text.fixed(suffix)), scope);
    }

    static Mapping fileSystem(Xml data, Scope scope) {
        String operation = data.get("TaskOperationType", "CopyFile");
        Text source = path(data, "TaskSourcePath", "TaskIsSourceVariable", scope);
        return switch (operation) {
            case "DeleteFile" -> Mapping.of("files", place(source, "", scope).as("delete"));
            case "CreateDirectory" ->
                Mapping.of("files", place(source, "", scope).as("makeFolder"));
            case "DeleteDirectoryContent" -> {
                scope.differs("The files go, but the empty folders among them stay.");
                yield Mapping.of("files", place(source, "/**", scope).as("delete"));
            }
            case "DeleteDirectory" ->
                Mapping.of(
                        "group",
                        List.of(
                                Mapping.of("name", "empty")
                                        .put(
                                                "files",
                                                place(source, "/**", scope).as("delete")),
                                Mapping.of("name", "remove")
                                        .put("files", place(source, "", scope).as("removeFolder"))));
            case "CopyFile", "MoveFile", "RenameFile", "CopyDirectory" ->
                Mapping.of("files", transfer(operation, source, data, scope));
            default -> throw new Unconvertible("there is no step for " + operation);
        };
    }

    private static Mapping transfer(String operation, Text source, Xml data, Scope scope) {
        boolean copies = operation.startsWith("Copy");
        Managers.Place from = place(source, operation.equals("CopyDirectory") ? "/**" : "", scope);
        Text target = path(data, "TaskDestinationPath", "TaskIsDestinationVariable", scope);
        boolean namesFile = operation.equals("RenameFile")
                || (operation.equals("CopyFile") && target.fixedText().matches(".*\\.\\w{2,4}"));
        Managers.Place to = place(target, namesFile ? "" : "/", scope);
        Mapping files = from.as(copies ? "copy" : "move").putUnless("toConnection", to.connection(), from.connection());
        if (!namesFile) {
            files.put("to", to.path());
        } else if (target.isFixed()) {
            files.put("to", ".").put("as", to.path());
        } else {
            String whole = scope.helperOfTemplate("target", to.path());
            files.put("to", "${REGEXREPLACE(" + whole + ", \"[^/\\\\\\\\]*$\", \"\")}")
                    .put("as", "${REGEXEXTRACT(" + whole + ", \"[^/\\\\\\\\]*$\")}");
        }
        return files.putUnless("overwrite", data.is("TaskOverwriteDestFile"), copies);
    }

    static Mapping ftp(Xml data, Scope scope) {
        Managers managers = scope.pack.managers;
        data.requireOnly(
                "ConnectionName|Operation|(Remote|Local)Path|Is(Remote|Local)PathVariable|Overwrite(Destination)?");
        String stored = data.get("RemotePath");
        Text remotePath =
                data.is("IsRemotePathVariable") ? Text.ofVariable(stored, scope) : scope.setting("RemotePath", stored);
        String remote = remotePath.template(scope).replaceFirst("^/", "").replaceFirst("^$", ".");
        Mapping ftp = Mapping.of("connection", managers.server(managers.get(data.get("ConnectionName")), scope));
        String operation = data.get("Operation", "Send");
        switch (operation) {
            case "Send", "Receive" -> {
                boolean sends = operation.equals("Send");
                Managers.Place local =
                        place(path(data, "LocalPath", "IsLocalPathVariable", scope), sends ? "" : "/", scope);
                ftp.put(sends ? "put" : "get", sends ? local.path() : remote)
                        .put("to", sends ? remote : local.path())
                        .put("local", local.connection())
                        .putUnless("overwrite", data.is("Overwrite") || data.is("OverwriteDestination"), true);
            }
            case "DeleteRemote" -> ftp.put("delete", remote);
            case "MakeDirRemote" -> ftp.put("makeFolder", remote);
            case "RemoveDirRemote" -> ftp.put("removeFolder", remote);
            default -> throw new Unconvertible("its operation " + operation + " is local; use 'files'");
        }
        return Mapping.of("ftp", ftp);
    }

    /** It may be spelt as the bytes of UTF-16, such as {@code 2c 0}. */
    private static String terminator(String stored) {
        return Xml.unescape(Pattern.compile("(\\p{XDigit}{1,2}) 0\\b ?")
                .matcher(stored)
                .replaceAll(
                        found -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1), 16)))));
    }

    static Mapping bulkInsert(Xml data, Scope scope) {
        data.requireOnly(
                "(Source|Destination)ConnectionName|DestinationTableName|(Field|Row)Terminator|(First|Last)Row|BatchSize|TableLock|CheckConstraints|KeepNulls");
        Managers managers = scope.pack.managers;
        String delimiter = terminator(data.get("FieldTerminator", "\t"));
        if (delimiter.length() != 1 || !terminator(data.get("RowTerminator")).matches("[\r\n]*")) {
            throw new Unconvertible("its fields do not end in one character, or its rows in a line end");
        }
        Mapping read = managers.file(managers.get(data.get("SourceConnectionName")), scope)
                .as("file")
                .put("header", false)
                .put("delimiter", delimiter)
                .put("quote", "")
                .putUnless("skipLines", Math.max(data.number("FirstRow") - 1, 0), 0)
                .put(
                        "lastRow",
                        data.number("LastRow") > 0
                                ? data.number("LastRow") - Math.max(data.number("FirstRow") - 1, 0)
                                : null);
        Mapping write = Mapping.of(
                        "connection", managers.database(managers.get(data.get("DestinationConnectionName")), scope))
                .put(
                        "table",
                        Adapters.table(scope.setting("DestinationTableName", data.get("DestinationTableName")), scope))
                .put("mapping", "position");
        return Mapping.of("flow", List.of(Mapping.of("read", read), Mapping.of("write", write)));
    }
}

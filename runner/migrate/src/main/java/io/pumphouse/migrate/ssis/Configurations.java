package io.pumphouse.migrate.ssis;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lays the values of a package's .dtsConfig files over those that it stores. */
final class Configurations {
    private static final Pattern TARGET =
            Pattern.compile("\\\\Package\\.(Variables|Connections)\\[(.+?)]\\.(?:Properties\\[)?(\\w+)]?");

    private Configurations() {}

    static void apply(SsisPackage pack) {
        if (!pack.root.is("EnableConfig")) {
            return;
        }
        for (Xml configuration : pack.root.all("Configuration")) {
            Optional<String> file = pack.project
                    .find(configuration.get("ConfigurationString"))
                    .filter(name -> configuration.get("ConfigurationType").equals("1"));
            if (file.isEmpty()) {
                pack.draft.differs(
                        configuration.name(),
                        "This package configuration is not read, since it is no .dtsConfig file beside the package. The stored values stand: give others with --set or in pumphouse.yaml.");
                continue;
            }
            for (Xml values : pack.project.readAll(file.get()::equals, pack.draft)) {
                for (Xml entry : values.all("Configuration")) {
                    if (!set(
                            pack,
                            entry.get("Path"),
                            entry.child("ConfiguredValue").text())) {
                        pack.draft.differs(
                                entry.get("Path"), "This setting of " + file.get() + " is not carried over.");
                    }
                }
            }
        }
    }

    private static boolean set(SsisPackage pack, String path, String value) {
        Matcher target = TARGET.matcher(path);
        if (!target.matches()) {
            return false;
        }
        if (target.group(1).equals("Connections")) {
            return pack.managers.configure(target.group(2), target.group(3), value);
        }
        Optional<Xml> variable = pack.root.all("Variable").stream()
                .filter(each -> target.group(3).equals("Value")
                        && List.of(each.name(), Declarations.fullName(each)).contains(target.group(2)))
                .findFirst();
        variable.ifPresent(found -> found.child("VariableValue").setText(value));
        return variable.isPresent();
    }
}

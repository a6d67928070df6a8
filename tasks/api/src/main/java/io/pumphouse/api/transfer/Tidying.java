package io.pumphouse.api.transfer;

import io.pumphouse.api.component.OutsideAct;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFolder;
import io.pumphouse.api.settings.FilePattern;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes a step that uploads, moves or removes files. A setting that is null is left out. */
public final class Tidying {
    private final Variables variables;
    private final Map<String, String> details = new LinkedHashMap<>();
    private boolean strays;

    public Tidying(Variables variables) {
        this.variables = variables;
    }

    public Tidying files(String setting, @Nullable FilePattern pattern, @Nullable FileStore store) {
        if (pattern != null) {
            FilePattern.Files files = pattern.files(variables, store);
            add(setting, files.store(), files.pattern().toString());
        }
        return this;
    }

    public Tidying folder(String setting, @Nullable FilePattern pattern, @Nullable FileStore store) {
        if (pattern != null) {
            FilePattern.Place place = pattern.folder(variables, store);
            add(setting, place.store(), place.path());
        }
        return this;
    }

    public OutsideAct describe(String kind) {
        return new OutsideAct(kind, details, strays ? OutsideAct.Reach.TIDIES_ANYWHERE : OutsideAct.Reach.TIDIES);
    }

    private void add(String setting, FileStore store, String path) {
        details.put(setting, store.name() + "/" + path);
        if (store instanceof LocalFolder folder) {
            Path root = folder.resolve("").path().toAbsolutePath().normalize();
            strays |= !variables.places().toWrite(root).equals(root);
        }
    }
}

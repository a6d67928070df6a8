package io.pumphouse.migrate;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.engine.model.LegacyPackages;
import io.pumphouse.migrate.draft.Draft;
import io.pumphouse.migrate.draft.Drafts;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** Lets a legacy file be run as it is. */
public final class OnTheFly implements LegacyPackages {
    private final Migration migration = new Migration();

    @Override
    public boolean reads(Path file) {
        return migration.importerOf(file).isPresent();
    }

    @Override
    public String toYaml(Path file) {
        Drafts drafts = Drafts.inPlace();
        migration.convertOrRefuse(file, drafts);
        Location place = Location.named(Report.shown(file.toString()));
        Draft draft = drafts.packages().stream()
                .filter(each -> each.source().equals(file.toString()))
                .findFirst()
                .orElseThrow(
                        () -> new PumphouseException(
                                ErrorCode.NOT_CONVERTED,
                                place,
                                drafts.refusals().stream()
                                        .map(Drafts.Refusal::reason)
                                        .findFirst()
                                        .orElse(
                                                "this is a project; name one of its packages, or 'pumphouse migrate' it first")));
        if (!draft.manual().isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.NOT_CONVERTED,
                    place,
                    draft.manual().stream()
                            .map(remark -> "'" + remark.object() + "' (" + remark.text() + ")")
                            .collect(Collectors.joining(
                                    ", ",
                                    "these cannot be converted: ",
                                    "; 'pumphouse migrate' the package, and finish it by hand")));
        }
        return draft.body().put(CONNECTIONS, drafts.connections()).toYaml();
    }
}

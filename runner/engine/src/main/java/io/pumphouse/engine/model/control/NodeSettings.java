package io.pumphouse.engine.model.control;

import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys that any node of a flow can have, beside the one that says what it does. */
public record NodeSettings(
        @Doc("What other nodes call it.") @Nullable Name name,

        @Doc("What it reads, if not the node above: 'node' or 'node.output', or a list for a node that joins several.")
        List<Name> from) {}

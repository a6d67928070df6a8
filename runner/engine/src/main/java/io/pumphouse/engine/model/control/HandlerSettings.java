package io.pumphouse.engine.model.control;

import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.engine.yaml.Yaml;
import java.util.List;

/** What to do when an event is raised. */
public record HandlerSettings(
        @Doc("The steps, which can read event.source, event.message and the like.") @Shorthand
        List<Yaml> steps,

        @Doc("Whether the event goes on to the handlers of the containers around.") @Default("true")
        boolean propagate) {}

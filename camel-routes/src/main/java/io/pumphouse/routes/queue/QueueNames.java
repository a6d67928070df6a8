package io.pumphouse.routes.queue;

import io.pumphouse.api.component.Variables;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.settings.TextTemplate;

/** Keeps out of a queue's name the characters that a broker reads as wildcards or as an address. */
final class QueueNames {
    private QueueNames() {}

    static String of(TextTemplate queue, Variables variables) {
        String name = queue.render(variables);
        if (!name.matches("[\\p{L}\\p{N}_./-]{1,200}") || name.startsWith("activemq.")) {
            throw queue.bad(RowErrors.quote(name) + " is not a queue's name; use letters, digits, _, ., / and -");
        }
        return name;
    }
}

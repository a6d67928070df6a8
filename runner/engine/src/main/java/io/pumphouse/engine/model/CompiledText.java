package io.pumphouse.engine.model;

import io.pumphouse.api.Location;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.settings.TextTemplate;
import io.pumphouse.expression.Template;
import java.util.List;
import java.util.Optional;

/** A setting that its task fills in. */
record CompiledText(Template template, Location location) implements TextTemplate {
    @Override
    public List<Piece> pieces(Variables variables) {
        return template.pieces(variables);
    }

    @Override
    public Optional<String> fixed() {
        return template.isLiteral() ? Optional.of(template.literalPrefix()) : Optional.empty();
    }
}

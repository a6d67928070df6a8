package io.pumphouse.files.access;

import com.healthmarketscience.jackcess.complex.Attachment;
import com.healthmarketscience.jackcess.complex.ComplexValue;
import com.healthmarketscience.jackcess.complex.ComplexValueForeignKey;
import com.healthmarketscience.jackcess.complex.SingleValue;
import com.healthmarketscience.jackcess.complex.UnsupportedValue;
import com.healthmarketscience.jackcess.complex.Version;
import java.io.IOException;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** The several values of one field (choices, attachments or a memo's history) as a JSON list. */
final class ComplexValues {
    private static final JsonFactory JSON = new JsonFactory();

    private ComplexValues() {}

    static @Nullable String asJson(ComplexValueForeignKey field) throws IOException {
        List<? extends ComplexValue> values = field.getValues();
        if (values.isEmpty()) {
            return null;
        }
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            json.writeStartArray();
            for (ComplexValue value : values) {
                write(parts(value), json);
            }
            json.writeEndArray();
        }
        return text.toString();
    }

    private static @Nullable Object parts(ComplexValue value) throws IOException {
        Map<String, @Nullable Object> parts = new LinkedHashMap<>();
        if (value instanceof SingleValue single) {
            return single.get();
        } else if (value instanceof Attachment attachment) {
            parts.put("name", attachment.getFileName());
            parts.put("data", attachment.getFileData());
        } else if (value instanceof Version version) {
            parts.put("modified", version.getModifiedLocalDate());
            parts.put("value", version.getValue());
        } else {
            parts.putAll(((UnsupportedValue) value).getValues());
        }
        return parts;
    }

    private static void write(@Nullable Object value, JsonGenerator json) {
        if (value instanceof Map<?, ?> parts) {
            json.writeStartObject();
            parts.forEach((name, part) -> write(part, json.writeName(name.toString())));
            json.writeEndObject();
        } else if (value instanceof byte[] bytes) {
            json.writeBinary(bytes);
        } else if (value instanceof Number number) {
            json.writeNumber(number instanceof Byte small ? Integer.toString(small & 0xFF) : number.toString());
        } else {
            json.writeString(value == null ? null : value.toString());
        }
    }
}

package io.pumphouse.files;

import io.pumphouse.api.format.WriteOptions;
import java.lang.reflect.RecordComponent;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Settings records made from name, value, name, value. */
public final class Settings {
    private Settings() {}

    public static WriteOptions toWrite(Object... settings) {
        return over(WriteOptions.STANDARD, settings);
    }

    /** {@code standard} with those of the settings that it has. */
    public static <R extends Record> R over(R standard, Object... settings) {
        @SuppressWarnings("unchecked")
        Class<R> type = (Class<R>) standard.getClass();
        RecordComponent[] parts = type.getRecordComponents();
        Object[] values = new Object[parts.length];
        try {
            for (int i = 0; i < parts.length; i++) {
                values[i] = parts[i].getAccessor().invoke(standard);
                for (int at = 0; at < settings.length; at += 2) {
                    if (settings[at].equals(parts[i].getName())) {
                        Object given = settings[at + 1];
                        values[i] = parts[i].getType() == Charset.class ? Charset.forName((String) given) : given;
                    }
                }
            }
            Class<?>[] types =
                    Arrays.stream(parts).map(RecordComponent::getType).toArray(Class<?>[]::new);
            return type.getDeclaredConstructor(types).newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}

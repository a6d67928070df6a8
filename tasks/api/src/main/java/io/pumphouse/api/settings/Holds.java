package io.pumphouse.api.settings;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Tells the designer which editor suits a setting, where its type and key do not. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Holds {
    Kind value();

    enum Kind {
        TEXT,
        CONNECTION,
        TABLE,
        COLUMN,
        EXPRESSION,
        SQL,
        SCRIPT,
        PATH,
        TYPE
    }
}

package io.pumphouse.engine.access;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** What a user may do. From viewer up, each role includes the one before. A sender stands apart. */
public enum Role {
    SENDER,
    VIEWER,
    OPERATOR,
    DESIGNER,
    ADMIN;

    /** This role and those that include it. */
    public Set<Role> andAbove() {
        return this == SENDER ? EnumSet.of(SENDER) : EnumSet.range(this, ADMIN);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

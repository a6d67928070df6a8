package io.pumphouse.migrate.vb;

/** What a script reaches beyond itself. Each method throws {@link Untranslatable} for what is not there. */
public interface Host {
    /** A column or variable, by its name in the converted package. */
    record Slot(String name, Subtype type) {}

    /** The key is a name, or a position from 1. */
    Slot source(Object key);

    Slot destination(Object key, boolean written);

    Slot global(String name);

    /** The kind of value given decides the type of a variable that the package does not declare. */
    Slot assignGlobal(String name, Subtype given);

    String lookup(String name);
}

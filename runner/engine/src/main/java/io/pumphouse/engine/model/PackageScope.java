package io.pumphouse.engine.model;

import io.pumphouse.api.delivery.Timetables;
import io.pumphouse.api.delivery.TriggerScope;
import io.pumphouse.api.settings.Name;

/** What the engine's own triggers can refer to besides. */
public interface PackageScope extends TriggerScope {
    /** What a package declares, this one or another. Its steps are not checked. */
    PackageSettings settingsOf(Name packageName);

    Timetables timetables();
}

package io.pumphouse.routes.schedule;

import java.util.Map;

/** A schedule whose settings have been checked. */
record Schedule(String name, Timetable timetable, ScheduleTrigger.Overlap overlap, Map<String, String> values) {}

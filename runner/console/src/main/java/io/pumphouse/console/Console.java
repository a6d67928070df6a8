package io.pumphouse.console;

import io.pumphouse.console.api.Area;
import io.pumphouse.engine.access.Accounts;
import io.pumphouse.engine.access.AuditTrail;
import java.util.List;

/** What the API offers, and who may use it. */
public record Console(Accounts accounts, AuditTrail audit, List<Area> areas) {}

package io.pumphouse.api.component;

/** A prepared node of a flow. */
public sealed interface NodePlan permits Source.Plan, Transform.Plan, Destination.Plan {}

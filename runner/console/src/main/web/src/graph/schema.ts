import { use } from "react";
import { api } from "../api";

/** As much of the package's JSON Schema as forms and graphs read. */
export interface Schema {
  "x-kind"?: string;
  "x-role"?: Role;
  "x-shorthand"?: string;
  $ref?: string;
  title?: string;
  description?: string;
  default?: string | number | boolean;
  enum?: string[];
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  propertyNames?: Schema;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  definitions?: Record<string, Schema>;
}

export type Role = "source" | "transform" | "junction" | "destination";
export type Part = "step" | "node" | "trigger";

let loading: Promise<Schema> | undefined;

/** Suspends until the schema has come. */
export function useSchema(): Schema {
  loading ??= api.get<Schema>("/api/schema");
  return use(loading);
}

/** The schema with what it refers to folded in. */
export function resolve(root: Schema, schema: Schema = {}): Schema {
  const { allOf, ...own } = schema;
  const name = allOf?.[0]?.$ref?.split("/").at(-1);
  return name ? { ...resolve(root, root.definitions?.[name]), ...own } : own;
}

/** What a step, node or trigger can be, by name. */
export function kindsOf(root: Schema, part: Part): Map<string, Schema> {
  const { oneOf = [], properties = {} } = root.definitions?.[part] ?? {};
  return new Map(oneOf.flatMap((one) => one.required ?? []).map((kind) => [kind, resolve(root, properties[kind])]));
}

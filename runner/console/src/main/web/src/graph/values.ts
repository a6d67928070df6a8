import { parseDocument } from "yaml";

/** A YAML value as the engine sees it: scalars stay text until a setting asks for a type. */
export type Value = string | Value[] | Mapping;
export interface Mapping {
  [key: string]: Value | undefined;
}
/** The keys and indexes that lead to a value. */
export type Path = readonly (string | number)[];

export const parseYaml = (text: string) => parseDocument(text, { schema: "failsafe", keepSourceTokens: true });

/** Undefined if the text is not YAML. */
export function readValue(text: string): Value | undefined {
  const document = parseYaml(text);
  try {
    return document.errors.length ? undefined : ((document.toJS() as Value | null) ?? "");
  } catch {
    // An alias has no anchor.
    return undefined;
  }
}

export const isMapping = (value: unknown): value is Mapping =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const asMapping = (value?: Value): Mapping => (isMapping(value) ? value : {});
export const asText = (value?: Value): string => (typeof value === "string" ? value : "");
/** One item may stand for a list of one. */
export const asList = (value?: Value): Value[] => (Array.isArray(value) ? value : value ? [value] : []);

export function valueAt(root: Value | undefined, path: Path): Value | undefined {
  return path.reduce<Value | undefined>(
    (value, key) => (typeof key === "number" ? asList(value)[key] : asMapping(value)[key]),
    root,
  );
}

export const isWithin = (path: Path, outer: Path) => outer.every((key, at) => path[at] === key);

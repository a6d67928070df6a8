import { isMapping, readValue, type Value } from "../../../graph/values";

export const WIDTH = 110;
export const spaces = (count: number) => " ".repeat(count);
const entriesOf = (value: Value) => Object.entries(value) as [string, Value][];

/** Without quotes if it reads back the same. */
export function scalar(text: string, inFlow: boolean): string {
  const read = readValue(inFlow ? `[${text}]` : `key: ${text}`);
  const isPlain =
    !/^(null|~|)$|^[-?:]\s*$|[\p{Cc}]/u.test(text) &&
    JSON.stringify(read) === JSON.stringify(inFlow ? [text] : { key: text });
  return isPlain ? text : JSON.stringify(text);
}

/** On one line. */
export function inline(value: Value, inFlow = false): string {
  if (typeof value === "string") return scalar(value, inFlow);
  if (Array.isArray(value)) return `[${value.map((item) => inline(item, true)).join(", ")}]`;
  const entries = entriesOf(value).map(([key, each]) => `${scalar(key, true)}: ${inline(each, true)}`);
  return entries.length ? `{ ${entries.join(", ")} }` : "{}";
}

/** Whether it reads badly on one line, however short. */
export function needsLines(value: Value): boolean {
  if (typeof value === "string") return value.includes("\n");
  return Array.isArray(value)
    ? value.some((item) => isMapping(item) || needsLines(item))
    : entriesOf(value).some(([, each]) => needsLines(each));
}

/** What follows the colon of a key that stands at `indent`. */
export function afterKey(value: Value, indent: number, onLines = false): string {
  const line = ` ${inline(value)}`;
  const margin = `\n${spaces(indent + 2)}`;
  if (typeof value === "string") {
    const body = value.replace(/\n$/, "");
    // A literal block cannot hold these without further marks.
    if (!value.includes("\n") || /^$|^\s|\s$|[^\P{Cc}\n\t]/u.test(body)) return line;
    return ` ${body === value ? "|-" : "|"}\n${body.replace(/^(?=.)/gm, spaces(indent + 2))}`;
  }
  const fits = !onLines && !needsLines(value) && indent + line.length < WIDTH - 16;
  return fits || !Object.keys(value).length ? line : margin + block(value, indent + 2);
}

/** What follows the dash of an item that stands at `indent`. */
export function afterDash(value: Value, indent: number): string {
  return isMapping(value) && Object.keys(value).length ? block(value, indent + 2) : inline(value);
}

export const pair = (key: string, value: Value, indent: number) => `${scalar(key, false)}:${afterKey(value, indent)}`;

/** A collection whose first line has been indented already. */
export function block(value: Value, indent: number): string {
  const lines = Array.isArray(value)
    ? value.map((item) => `- ${afterDash(item, indent)}`)
    : entriesOf(value).map(([key, each]) => pair(key, each, indent));
  return lines.join(`\n${spaces(indent)}`);
}

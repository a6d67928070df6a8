import { isCollection, isMap, isScalar, isSeq, type Node } from "yaml";
import { asList, asMapping, readValue, valueAt, type Path, type Value } from "../../../graph/values";
import { columnOf, isBlock, lineEnd, lineStart, membersOf, rootOf, startOf, trail } from "./places";
import type { Member, Place } from "./places";
import { afterDash, afterKey, block, inline, needsLines, pair, scalar, spaces, WIDTH } from "./render";

/* Each edit changes as few characters as it can, so that comments, order and layout stay. */

const splice = (text: string, from: number, to: number, put = "") => text.slice(0, from) + put + text.slice(to);

/** Sets a value, or removes it. A new key goes at the end, but above `steps` and the key `above`. */
export function setValue(text: string, path: Path, value: Value | undefined, above?: string): string {
  const root = readValue(text);
  if (sameValue(valueAt(root, path), value)) return text;
  const wanted = withValue(root, path, value);
  const places = trail(text, path);
  const last = places.at(-1);
  const reached = last?.path ?? [];
  const node = last ? last.node : rootOf(text);
  const next = path[reached.length];
  const whole = valueAt(wanted, reached) ?? "";

  if (last && next === undefined && value === undefined) return checked(remove(text, places), wanted);
  if (typeof next === "string" && isMap(node)) {
    return checked(addKey(text, places, node, next, whole, above), wanted);
  }
  if (typeof next === "number" && isSeq(node)) return insertItem(text, reached, next, asList(whole).at(-1) ?? "");
  return checked(last ? replace(text, places, whole) : `${text.replace(/.$/, "$&\n")}${block(whole, 0)}\n`, wanted);
}

export function insertItem(text: string, list: Path, index: number, item: Value): string {
  const root = readValue(text);
  const items = asList(valueAt(root, list)).toSpliced(index, 0, item);
  const place = trail(text, list).at(-1);
  const members = place?.path.length === list.length && isSeq(place.node) ? membersOf(text, place.node) : [];
  if (!members[0] || !isBlock(place?.node)) return setValue(text, list, items);
  const indent = columnOf(text, members[0].start);
  const lines = `${spaces(indent)}- ${afterDash(item, indent)}`;
  return checked(insertLines(text, members, index, lines), withValue(root, list, items));
}

/** Moves an item with its comments. `to` is its index afterwards. */
export function moveItem(text: string, list: Path, from: number, to: number): string {
  const root = readValue(text);
  const before = asList(valueAt(root, list));
  const items = before.toSpliced(from, 1).toSpliced(to, 0, before[from] ?? "");
  const place = trail(text, [...list, from]).at(-1);
  if (from === to || !place || !isBlock(place.within)) return setValue(text, list, items);
  const lines = text.slice(withComments(text, place), lineEnd(text, place.end));
  const without = setValue(text, place.path, undefined);
  const members = membersOf(without, trail(without, list).at(-1)?.node);
  return checked(insertLines(without, members, to, lines), withValue(root, list, items));
}

export function renameKey(text: string, path: Path, name: string): string {
  const place = trail(text, path).at(-1);
  if (name in asMapping(valueAt(readValue(text), path.slice(0, -1)))) throw new Error(`'${name}' is taken`);
  if (!place?.key || place.path.length < path.length) throw cannot();
  return splice(text, place.start, place.key.range?.[1] ?? 0, scalar(name, Boolean(place.within.flow)));
}

/** Turns a bare value into a mapping that has it under `key`. */
export function wrap(text: string, path: Path, key: string): string {
  const root = readValue(text);
  const wrapped = { [key]: valueAt(root, path) };
  const place = trail(text, path).at(-1);
  if (!place?.key || !isBlock(place.node)) return setValue(text, path, wrapped);
  const from = lineEnd(text, place.start);
  const indent = Math.max(columnOf(text, startOf(place.node)), columnOf(text, place.start) + 2);
  const body = text.slice(from, place.end).replace(/\n(?=.)/g, "\n  ");
  return checked(splice(text, from, place.end, `\n${spaces(indent)}${key}:${body}`), withValue(root, path, wrapped));
}

function replace(text: string, places: Place[], value: Value, onLines = false): string {
  const place = places.at(-1) as Place;
  const { key, node, within, end } = place;
  const indent = columnOf(text, place.start);
  const from = Math.min(startOf(node), end);
  const quoted = isScalar(node) && node.type === "QUOTE_DOUBLE" && typeof value === "string" && !needsLines(value);
  if (quoted) return splice(text, from, end, JSON.stringify(value));
  if (within.flow) {
    if (needsLines(value) || !node) return spread(text, places, value);
    return splice(text, from, end, (from === end ? " " : "") + inline(value, true));
  }
  if (!key) return splice(text, place.start, end, `- ${afterDash(value, indent)}`);

  const colon = text.indexOf(":", key.range?.[1]) + 1;
  const [first = "", ...rest] = afterKey(value, indent, onLines || isBlock(node)).split("\n");
  // A comment on the key's line stays there.
  const header = /^(?:[ \t]*[|>][-+\d]*)?([ \t]+#.*)/.exec(text.slice(colon, lineEnd(text, colon)))?.[1];
  const comment = header ?? text.slice(end, lineEnd(text, end));
  return splice(text, colon, lineEnd(text, end), [first + comment, ...rest].join("\n"));
}

/** Rewrites the outermost `{ }` or `[ ]` around a place on several lines, with the place's new value. */
function spread(text: string, places: Place[], value: Value): string {
  const outer = places.slice(0, places.findIndex(({ node }) => isCollection(node) && node.flow) + 1);
  const path = outer.at(-1)?.path;
  if (!path || outer.at(-1)?.within.flow) throw cannot();
  const whole = withValue(readValue(text), places.at(-1)?.path ?? [], value);
  return replace(text, outer, valueAt(whole, path) ?? "", true);
}

function addKey(text: string, places: Place[], map: Node, key: string, whole: Value, above?: string): string {
  const value = asMapping(whole)[key] ?? "";
  const members = membersOf(text, map);
  const below = members.find(({ name }) => name === above || name === "steps");
  const previous = below ? members[members.indexOf(below) - 1] : members.at(-1);
  if (isBlock(map)) {
    const indent = columnOf(text, startOf(map));
    if (!previous) return splice(text, startOf(map), startOf(map), `${pair(key, value, indent)}\n${spaces(indent)}`);
    const at = lineEnd(text, previous.end);
    return splice(text, at, at, `\n${spaces(indent)}${pair(key, value, indent)}`);
  }
  const at = members.at(-1)?.end;
  if (at === undefined) return replace(text, places, whole);
  const added = `, ${scalar(key, true)}: ${inline(value, true)}`;
  const isOneLine = lineEnd(text, startOf(map)) >= at;
  const tooLong = isOneLine && columnOf(text, lineEnd(text, at)) + added.length > WIDTH;
  return needsLines(value) || tooLong ? spread(text, places, whole) : splice(text, at, at, added);
}

function remove(text: string, places: Place[]): string {
  const place = places.at(-1) as Place;
  const members = membersOf(text, place.within);
  const index = members.findIndex(({ name }) => name === place.name);
  const [previous, next] = [members[index - 1], members[index + 1]];
  if (!previous && !next && places.length > 1) return replace(text, places.slice(0, -1), place.key ? {} : []);
  const sharesLine = text.slice(lineStart(text, place.start), place.start).trim() !== "";
  if (place.within.flow || sharesLine) {
    return next ? splice(text, place.start, next.start) : splice(text, previous?.end ?? place.start, place.end);
  }
  let from = place.key ? lineStart(text, place.start) : withComments(text, place);
  let to = lineEnd(text, place.end) + 1;
  // The blank line that parted an item from the next goes with it.
  if (!place.key && next && text[to] === "\n" && (!previous || text[from - 2] === "\n")) to++;
  else if (!place.key && !next && text[from - 2] === "\n") from--;
  return splice(text, from, to);
}

function insertLines(text: string, members: Member[], index: number, lines: string): string {
  const [first, second] = members;
  const gap = first && second && text.slice(first.end, second.start).includes("\n\n") ? "\n\n" : "\n";
  const previous = members[Math.min(index, members.length) - 1];
  const at = previous ? lineEnd(text, previous.end) : withComments(text, first as Member);
  return splice(text, at, at, previous ? gap + lines : lines + gap);
}

/** Where an item's lines start, with the comments that stand right above its dash. */
function withComments(text: string, item: Member): number {
  const comment = `${spaces(columnOf(text, item.start))}#`;
  let from = lineStart(text, item.start);
  while (from > 0 && text.startsWith(comment, lineStart(text, from - 1))) from = lineStart(text, from - 1);
  return from;
}

function withValue(root: Value | undefined, [name, ...rest]: Path, value: Value | undefined): Value | undefined {
  if (name === undefined) return value;
  const inner = withValue(valueAt(root, [name]), rest, value);
  if (typeof name === "number") {
    if (name === 0 && rest.length && root && !Array.isArray(root)) return inner;
    return asList(root).toSpliced(name, 1, ...(inner === undefined ? [] : [inner]));
  }
  const entries = Object.entries({ ...asMapping(root), [name]: inner });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
}

function sameValue(one?: Value, other?: Value): boolean {
  if (typeof one !== "object" || typeof other !== "object") return one === other;
  const [these, those] = [new Map<string, Value | undefined>(Object.entries(one)), Object.entries(other)];
  return (
    Array.isArray(one) === Array.isArray(other) &&
    these.size === those.length &&
    those.every(([key, each]) => sameValue(these.get(key), each))
  );
}

const cannot = () => new Error("this part is shared by an anchor or laid out unusually; change it in the YAML");

/** Refuses an edit that would mean anything but what was asked for. */
function checked(edited: string, wanted?: Value): string {
  if (!sameValue(readValue(edited), wanted)) throw cannot();
  return edited;
}

import { isCollection, isMap, isNode, isScalar, type Node, type YAMLMap, type YAMLSeq } from "yaml";
import { parseYaml, type Path } from "../../../graph/values";

/** One entry of a mapping, or one item of a list, in the text. */
export interface Member {
  name: string | number;
  key?: Node;
  node?: Node;
  /** Where its key starts or, in a list of dashes, its dash. */
  start: number;
  /** Just past its last character, before any comment. */
  end: number;
}

export interface Place extends Member {
  within: YAMLMap | YAMLSeq;
  path: Path;
}

export const lineStart = (text: string, at: number) => (at ? text.lastIndexOf("\n", at - 1) + 1 : 0);
export const lineEnd = (text: string, at: number) => (text.includes("\n", at) ? text.indexOf("\n", at) : text.length);
export const columnOf = (text: string, at: number) => at - lineStart(text, at);
export const startOf = (node?: Node) => node?.range?.[0] ?? 0;
export const isBlock = (node?: Node) => isCollection(node) && !node.flow;
export const rootOf = (text: string) => parseYaml(text).contents ?? undefined;

export function endOf(text: string, node: Node): number {
  const last = isBlock(node) ? membersOf(text, node).at(-1) : undefined;
  let end = last?.end ?? node.range?.[1] ?? 0;
  while (end > 0 && /\s/.test(text.charAt(end - 1))) end--;
  return end;
}

export function membersOf(text: string, collection?: Node): Member[] {
  if (!isCollection(collection)) return [];
  if (isMap(collection)) {
    return collection.items.map((item) => {
      const key = item.key as Node;
      const node = isNode(item.value) ? item.value : undefined;
      const name = isScalar(key) ? String(key.value) : "";
      return { name, key, node, start: startOf(key), end: endOf(text, node ?? key) };
    });
  }
  const token = collection.srcToken;
  const dashes = (token?.type === "block-seq" ? token.items : [])
    .flatMap((item) => item.start)
    .filter((part) => part.type === "seq-item-ind");
  return (collection.items as Node[]).map((node, name) => ({
    name,
    node,
    start: dashes[name]?.offset ?? startOf(node),
    end: endOf(text, node),
  }));
}

/** The places along a path, as far as the text has them. */
export function trail(text: string, path: Path): Place[] {
  const places: Place[] = [];
  let node: Node | undefined = rootOf(text);
  for (const [depth, name] of path.entries()) {
    const member: Member | undefined = membersOf(text, node).find((each) => each.name === name);
    const last = places.at(-1);
    if (member && isCollection(node)) {
      places.push({ ...member, within: node, path: path.slice(0, depth + 1) });
      node = member.node;
    } else if (name === 0 && isMap(node) && last) {
      // One item stands for a list of one.
      last.path = path.slice(0, depth + 1);
    } else {
      break;
    }
  }
  return places;
}

/** The path of the innermost thing at each offset. */
export function pathsAt(text: string, offsets: number[]): Path[] {
  const descend = (node: Node | undefined, offset: number): Path => {
    const members = membersOf(text, node);
    const member = members.find(({ start, end }) => start <= offset && offset <= end);
    // A mapping's own problems are placed where its first key starts.
    const isWhole = member?.key && offset === members[0]?.start;
    return member && !isWhole ? [member.name, ...descend(member.node, offset)] : [];
  };
  const root = rootOf(text);
  return offsets.map((offset) => descend(root, offset));
}

/** Lines and columns count from 1. */
export function offsetOf(text: string, line: number, column: number): number {
  const start = text.split("\n", line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  return Math.min(start + column - 1, lineEnd(text, start));
}

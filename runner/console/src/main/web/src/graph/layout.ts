import dagre from "@dagrejs/dagre";
import type { Box, Diagram, Link } from "./diagram";

export interface Point {
  x: number;
  y: number;
}

export interface PlacedBox extends Point {
  box: Box;
  width: number;
  height: number;
  depth: number;
}

export interface PlacedLink {
  link: Link;
  /** Where it passes the rows of boxes between its ends. */
  via: Point[];
  depth: number;
}

export interface Layout {
  /** Each container comes before what it holds. */
  boxes: PlacedBox[];
  links: PlacedLink[];
  width: number;
  height: number;
}

const BOX = { width: 216, height: 54 };
const PADDING = 20;

/** Lays a diagram out from top to bottom, each container's inside first. */
export function layOut(diagram: Diagram, collapsed: ReadonlySet<string>, depth = 0): Layout {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ nodesep: 36, ranksep: 52 });
  const sized = diagram.boxes.map((box, index) => {
    const inside = box.inside && !collapsed.has(box.id) ? layOut(box.inside, collapsed, depth + 1) : undefined;
    const size = inside ? { width: inside.width + 2 * PADDING, height: inside.height + BOX.height + 2 * PADDING } : BOX;
    graph.setNode(String(index), { ...size });
    return { box, inside, ...size };
  });
  const key = (id: string) => String(diagram.boxes.findIndex((box) => box.id === id));
  diagram.links.forEach((link, index) => graph.setEdge(key(link.from), key(link.to), {}, String(index)));
  if (!sized.length) return { boxes: [], links: [], ...BOX };
  dagre.layout(graph);

  const layout: Layout = { boxes: [], links: [], width: graph.graph().width ?? 0, height: graph.graph().height ?? 0 };
  const centres = sized.map((_, index) => graph.node(String(index)) as Point);
  const mirrored = readsBackwards(centres);
  const turned = ({ x, y }: Point) => ({ x: mirrored ? layout.width - x : x, y });
  sized.forEach(({ box, inside, width, height }, index) => {
    const centre = turned(centres[index] as Point);
    const corner = { x: centre.x - width / 2, y: centre.y - height / 2 };
    const moved = ({ x, y }: Point) => ({ x: x + corner.x + PADDING, y: y + corner.y + BOX.height + PADDING });
    layout.boxes.push(
      { box, ...corner, width, height, depth },
      ...(inside?.boxes ?? []).map((inner) => ({ ...inner, ...moved(inner) })),
    );
    layout.links.push(...(inside?.links ?? []).map((inner) => ({ ...inner, via: inner.via.map(moved) })));
  });
  diagram.links.forEach((link, index) => {
    const { points } = graph.edge(key(link.from), key(link.to), String(index)) as { points: Point[] };
    layout.links.push({ link, via: points.length > 3 ? points.slice(1, -1).map(turned) : [], depth });
  });
  return layout;
}

/** Whether most boxes that share a row stand from right to left in the order of the file. */
function readsBackwards(centres: Point[]): boolean {
  const votes = centres.flatMap((one, index) =>
    centres.slice(index + 1).map((later) => (later.y === one.y ? Math.sign(one.x - later.x) : 0)),
  );
  return votes.reduce((sum, vote) => sum + vote, 0) > 0;
}

/** How far along a box's bottom an outlet lies. The usual one is in the middle. */
export function outletX(box: Box, index: number, width: number): number {
  const middle = box.outlets.findIndex(({ name }) => name === "" || name === "success");
  return width / 2 + (index - middle) * Math.min(48, (width / 2 - 12) / Math.max(1, box.outlets.length - 1 - middle));
}

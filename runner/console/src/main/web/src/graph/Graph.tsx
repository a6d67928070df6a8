import { Background, Controls, Position, ReactFlow, useReactFlow } from "@xyflow/react";
import "@xyflow/react/dist/style.css";
import { useEffect, useMemo, useRef, useState, type ReactNode, type RefObject } from "react";
import type { Box, Diagram, Link } from "./diagram";
import "./graph.css";
import { layOut, outletX, type PlacedBox } from "./layout";
import { BoxView, handleId, LinkView, outputOf, type BoxNode, type LinkEdge } from "./parts";

export interface GraphProps {
  label: string;
  diagram: Diagram;
  /** A run's word for it, such as `running` or `failed`. */
  status?: (box: Box) => string | undefined;
  /** Shown at a box's top edge. */
  boxExtra?: (box: Box) => ReactNode;
  /** Shown in the middle of a link. */
  linkExtra?: (link: Link) => ReactNode;
  /** The id of the box that is marked. */
  selected?: string;
  /** A click or Enter on a box, a click on a link into it, or with nothing, a click beside them all. */
  onSelect?: (box?: Box) => void;
  /** Leaves the wheel to a page that scrolls. */
  inPage?: boolean;
  /** A double click. */
  onOpen?: (box: Box) => void;
  /** If given, links can be dragged from one box to another. */
  onConnect?: (from: Box, output: string, to: Box) => void;
}

const nodeTypes = { box: BoxView };
const edgeTypes = { link: LinkView };
const HANDLE = 11;
const MARGIN = 32;

/** Draws a diagram, laid out automatically. It fills its parent, which needs a height. */
export function Graph(props: GraphProps) {
  const { label, inPage, diagram, status, boxExtra, linkExtra, selected, onSelect, onOpen, onConnect } = props;
  const [collapsed, setCollapsed] = useState<ReadonlySet<string>>(new Set());
  const frame = useRef<HTMLDivElement>(null);
  const layout = useMemo(() => layOut(diagram, collapsed), [diagram, collapsed]);
  const boxOf = (id?: string | null) => layout.boxes.find(({ box }) => box.id === id)?.box;
  const toggle = (id: string) =>
    setCollapsed(new Set(collapsed.has(id) ? [...collapsed].filter((other) => other !== id) : [...collapsed, id]));

  const nodes = layout.boxes.map((placed): BoxNode => {
    const { box, x, y, width, height, depth } = placed;
    return {
      id: box.id,
      type: "box",
      position: { x, y },
      width,
      height,
      measured: { width, height },
      handles: handlesOf(placed),
      zIndex: 2 * depth + 1,
      data: {
        placed,
        status: status?.(box),
        extra: boxExtra?.(box),
        chosen: box.id === selected,
        collapsed: collapsed.has(box.id),
        toggle: () => toggle(box.id),
      },
    };
  });
  const edges = layout.links.map((placed, index): LinkEdge => ({
    id: String(index),
    type: "link",
    source: placed.link.from,
    sourceHandle: handleId(placed.link.output),
    target: placed.link.to,
    zIndex: 2 * placed.depth,
    data: { placed, extra: linkExtra?.(placed.link) },
  }));

  return (
    <div ref={frame} className={onConnect ? "graph editable" : "graph"} role="group" aria-label={label}>
      <ReactFlow
        {...{ nodes, edges, nodeTypes, edgeTypes }}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        nodesConnectable={Boolean(onConnect)}
        connectOnClick={false}
        zoomOnDoubleClick={false}
        zoomOnScroll={!inPage}
        preventScrolling={!inPage}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        minZoom={0.2}
        onNodeClick={(_, node) => onSelect?.(node.data.placed.box)}
        onNodeDoubleClick={(_, node) => onOpen?.(node.data.placed.box)}
        onEdgeClick={(_, edge) => onSelect?.(boxOf(edge.target))}
        onPaneClick={() => onSelect?.()}
        onConnectEnd={(event, { fromHandle, toNode }) => {
          // Anywhere on a box will do, not only its handle.
          const from = boxOf(fromHandle?.nodeId);
          const to = boxOf(toNode?.id ?? boxIdAt(event.target));
          if (from && to && from !== to && fromHandle?.id) onConnect?.(from, outputOf(fromHandle.id), to);
        }}
      >
        <Background gap={18} />
        <Controls showInteractive={false} fitViewOptions={{ maxZoom: 1 }} />
        <KeepInView frame={frame} width={layout.width} height={layout.height} />
      </ReactFlow>
    </div>
  );
}

/** The id of the box that an element lies in. */
export const boxIdAt = (element: EventTarget | null) =>
  element instanceof Element ? element.closest<HTMLElement>("[data-box]")?.dataset.box : undefined;

/** Known beforehand, so that links are drawn without waiting for a measurement. */
function handlesOf({ box, width, height }: PlacedBox): BoxNode["handles"] {
  const around = (x: number, y: number) => ({ x: x - HANDLE / 2, y: y - HANDLE / 2, width: HANDLE, height: HANDLE });
  return [
    { type: "target", position: Position.Top, ...around(width / 2, 0) },
    ...box.outlets.map(({ name }, index) => ({
      id: handleId(name),
      type: "source" as const,
      position: Position.Bottom,
      ...around(outletX(box, index, width), height),
    })),
  ];
}

/** Shows the whole drawing when it or the window changes size, as far as its words stay readable. */
function KeepInView({ frame, width, height }: { frame: RefObject<HTMLElement | null>; width: number; height: number }) {
  const { setViewport, viewportInitialized } = useReactFlow();
  useEffect(() => {
    const element = frame.current;
    if (!viewportInitialized || !element) return;
    const observer = new ResizeObserver(() => {
      const { clientWidth: across, clientHeight: down } = element;
      const zoom = Math.max(0.5, Math.min(1, (across - 2 * MARGIN) / width, (down - 2 * MARGIN) / height));
      void setViewport({ x: (across - width * zoom) / 2, y: MARGIN, zoom });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [frame, width, height, viewportInitialized, setViewport]);
  return null;
}

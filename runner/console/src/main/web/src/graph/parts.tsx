import { BaseEdge, EdgeLabelRenderer, Handle, Position } from "@xyflow/react";
import type { Edge, EdgeProps, Node, NodeProps } from "@xyflow/react";
import { ChevronDown, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Button, StatusBadge, toneOf } from "../ui";
import { iconOf } from "./icons";
import { outletX, type PlacedBox, type PlacedLink, type Point } from "./layout";

export type BoxNode = Node<{
  placed: PlacedBox;
  status?: string;
  extra?: ReactNode;
  chosen: boolean;
  collapsed: boolean;
  toggle: () => void;
}>;
export type LinkEdge = Edge<{ placed: PlacedLink; extra?: ReactNode }>;

/** A handle's id cannot be empty, as the main output's name is. */
export const handleId = (output: string) => `to:${output}`;
export const outputOf = (handle: string) => handle.slice("to:".length);

export function BoxView({ data, isConnectable }: NodeProps<BoxNode>) {
  const { placed, status, extra, chosen, collapsed, toggle } = data;
  const { box, width } = placed;
  const Icon = iconOf(box.kind);
  const isOpen = box.inside && !collapsed;
  return (
    <div
      className={`graph-box ${status ? `has-status tone-${toneOf(status)}` : ""} ${isOpen ? "open" : ""}`}
      data-box={box.id}
      data-chosen={chosen || undefined}
    >
      <div className="graph-head">
        <button type="button" aria-label={box.title} aria-pressed={chosen} title={box.summary}>
          <Icon />
          <span className="grow">
            <strong className="truncate">{box.title}</strong>
            <span className="truncate muted">
              {[box.kind !== box.title && (box.kind !== "flow" || !box.summary) && box.kind, box.summary]
                .filter(Boolean)
                .join(": ")}
            </span>
          </span>
        </button>
        {box.inside && (
          <Button
            kind="quiet"
            icon={collapsed ? ChevronRight : ChevronDown}
            label={`${collapsed ? "Expand" : "Collapse"} ${box.title}`}
            onClick={(event) => {
              event.stopPropagation();
              toggle();
            }}
          />
        )}
      </div>
      <div className="graph-extras">
        {extra}
        {status && <StatusBadge status={status} />}
      </div>
      {box.hasInlet && <Handle type="target" position={Position.Top} isConnectable={isConnectable} />}
      {box.outlets.map(({ name, tone }, index) => (
        <Handle
          key={name}
          id={handleId(name)}
          type="source"
          position={Position.Bottom}
          isConnectable={isConnectable}
          className={`tone-${tone}`}
          title={name || "rows"}
          style={{ left: outletX(box, index, width) }}
        />
      ))}
    </div>
  );
}

export function LinkView({ sourceX, sourceY, targetX, targetY, data }: EdgeProps<LinkEdge>) {
  if (!data) return null;
  const { link, via } = data.placed;
  const start = { x: sourceX, y: sourceY - 5 };
  const points: Point[] = [start, ...via, { x: targetX, y: targetY - 4 }];
  const curves = points.slice(1).map((to, index) => {
    const from = points[index] ?? start;
    const between = (from.y + to.y) / 2;
    return `C${from.x},${between} ${to.x},${between} ${to.x},${to.y}`;
  });
  const middle = via[via.length >> 1] ?? { x: (sourceX + targetX) / 2, y: (sourceY + targetY) / 2 };
  return (
    <g className={`graph-link tone-${link.tone} ${link.dashed ? "dashed" : ""}`}>
      <BaseEdge path={`M${start.x},${start.y} ${curves.join(" ")}`} />
      <path className="graph-arrow" d={`M${targetX - 5},${targetY - 6} h10 l-5,8 z`} />
      {(link.label || data.extra != null) && (
        <EdgeLabelRenderer>
          <div className={`graph-label nopan tone-${link.tone}`} style={{ left: middle.x, top: middle.y }}>
            {link.label && <span className="truncate">{link.label}</span>}
            {data.extra}
          </div>
        </EdgeLabelRenderer>
      )}
    </g>
  );
}

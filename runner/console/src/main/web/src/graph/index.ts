export { controlDiagram, flowDiagram, summary, type Box, type Diagram, type Link } from "./diagram";
export { boxIdAt, Graph, type GraphProps } from "./Graph";
export { iconOf } from "./icons";
export { allSteps, useOutline, type FlowNode, type Outline, type Step } from "./outline";

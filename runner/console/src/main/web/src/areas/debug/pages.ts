import type { PageEntry } from "../../frame/pages";

export default [{ path: "/debug/:name", role: "designer", load: () => import("./Debug") }] satisfies PageEntry[];

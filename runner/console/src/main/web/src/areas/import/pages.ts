import { Import } from "lucide-react";
import type { PageEntry } from "../../frame/pages";

export default [
  {
    path: "/import",
    role: "designer",
    load: () => import("./Wizard"),
    nav: { group: "Build", label: "Import", icon: Import },
  },
] satisfies PageEntry[];

import { PencilRuler } from "lucide-react";
import type { PageEntry } from "../../frame/pages";

const pages: PageEntry[] = [
  {
    path: "/design",
    role: "designer",
    load: () => import("./Packages"),
    nav: { group: "Build", label: "Designer", icon: PencilRuler },
  },
  { path: "/design/edit", role: "designer", load: () => import("./Designer") },
];

export default pages;

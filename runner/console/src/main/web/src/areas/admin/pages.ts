import { KeySquare, ScrollText, Users } from "lucide-react";
import type { PageEntry } from "../../frame/pages";

export default [
  {
    path: "/users",
    role: "admin",
    load: () => import("./Users"),
    nav: { group: "Administer", label: "Users", icon: Users },
  },
  {
    path: "/tokens",
    role: "admin",
    load: () => import("./Tokens"),
    nav: { group: "Administer", label: "Tokens", icon: KeySquare },
  },
  {
    path: "/audit",
    role: "admin",
    load: () => import("./Audit"),
    nav: { group: "Administer", label: "Audit trail", icon: ScrollText },
  },
] satisfies PageEntry[];

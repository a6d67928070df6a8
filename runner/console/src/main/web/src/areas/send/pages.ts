import { Upload } from "lucide-react";
import type { PageEntry } from "../../frame/pages";

export default [
  {
    path: "/send",
    role: "sender",
    load: () => import("./Send"),
    nav: { group: "Send", label: "Your files", icon: Upload },
  },
] satisfies PageEntry[];

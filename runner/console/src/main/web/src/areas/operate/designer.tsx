import { Play } from "lucide-react";
import { withQuery } from "../../api";
import { linkTo } from "../design/linkTo";

export default linkTo("Run", Play, (packageName) => withQuery("/start", { packageName }));

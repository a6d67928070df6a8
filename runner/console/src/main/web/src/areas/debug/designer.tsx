import { Bug } from "lucide-react";
import { url } from "../../api";
import { linkTo } from "../design/linkTo";

export default linkTo("Debug", Bug, (name) => url`/debug/${name}`);
